// What each mode of the atlas draws: which points, in which colours, on which background.

const WASH_CELLS = 256;
const WASH_RADIUS = 6;
// The wash covers a little more than the unit square, since it spreads past the outermost words.
export const WASH_BORDER = 0.05;
export const [RIGHT, WRONG] = [[112, 178, 168], [214, 69, 43]];
const USUAL = [165, 170, 180];
// A region whose share of errors is this far from the run's gets the full colour.
const FULL_DIFFERENCE = 0.15;

export function css([red, green, blue]) {
  return `rgb(${red} ${green} ${blue})`;
}

function fromHex(hex) {
  return [1, 3, 5].map((place) => parseInt(hex.slice(place, place + 2), 16));
}

function mix(from, to, share) {
  return from.map((value, channel) => Math.round(value + (to[channel] - value) * share));
}

/** Give each region a hue a golden angle from the last, which keeps any few of them apart. */
function regionColour(_, region) {
  const hue = region * 137.5 * Math.PI / 180;
  return [0, 2.1, 4.2].map((shift) => Math.round(132 + 78 * Math.cos(hue - shift)));
}

/**
 * Describe a mode: its `points` by priority, their `palette` and `shades` (an index into it for
 * each point), the `regionColours` and the `wash`.
 */
export function layerOf(words, mode, errors, onlyGroup) {
  if (mode === "topics") {
    const palette = words.regions.map(regionColour);
    const shades = new Uint8Array(words.texts.length);
    shades.set(words.regionOfMeaning, words.meanings[0]);
    const wash = washOf(words, palette);
    return { mode, points: words.meanings, palette, shades, regionColours: palette, wash };
  }
  const isShown = (point) => onlyGroup === null || words.groupOf[point] === onlyGroup;
  if (mode === "languages") {
    const palette = words.groups.map(({ colour }) => fromHex(colour));
    return { mode, points: words.byFrequency.filter(isShown), palette, shades: words.groupOf };
  }
  const shades = new Uint8Array(words.texts.length);
  for (const point of errors.wrong) shades[point] = 1;
  const regionColours = errors.byRegion.map((share) => {
    const difference = Math.max(
      -1,
      Math.min(((share ?? errors.share) - errors.share) / FULL_DIFFERENCE, 1),
    );
    return mix(USUAL, difference > 0 ? WRONG : RIGHT, Math.abs(difference));
  });
  const points = Int32Array.from([...errors.wrong, ...errors.right]);
  const wash = washOf(words, regionColours);
  return { mode, points, palette: [RIGHT, WRONG], shades, regionColours, wash, errors };
}

/** Blur the meanings into a small picture of the land, in their regions' colours. */
function washOf(words, colours) {
  const sums = new Float32Array(4 * WASH_CELLS ** 2);
  const cell = (value) => Math.floor((value + WASH_BORDER) / (1 + 2 * WASH_BORDER) * WASH_CELLS);
  words.meanings.forEach((point, meaning) => {
    const [column, row] = [cell(words.x[point]), cell(1 - words.y[point])];
    const colour = colours[words.regionOfMeaning[meaning]];
    for (let down = -WASH_RADIUS; down <= WASH_RADIUS; down++) {
      for (let across = -WASH_RADIUS; across <= WASH_RADIUS; across++) {
        const weight = Math.max(1 - (down ** 2 + across ** 2) / WASH_RADIUS ** 2, 0) ** 2;
        const at = 4 * ((row + down) * WASH_CELLS + column + across);
        for (let channel = 0; channel < 3; channel++) {
          sums[at + channel] += weight * colour[channel];
        }
        sums[at + 3] += weight;
      }
    }
  });
  const image = new ImageData(WASH_CELLS, WASH_CELLS);
  for (let at = 0; at < sums.length; at += 4) {
    for (let channel = 0; channel < 3; channel++) {
      image.data[at + channel] = sums[at + channel] / sums[at + 3];
    }
    image.data[at + 3] = 255 * (1 - Math.exp(-sums[at + 3] * 1500 / words.meanings.length));
  }
  const wash = new OffscreenCanvas(WASH_CELLS, WASH_CELLS);
  wash.getContext("2d").putImageData(image, 0, 0);
  return wash;
}
