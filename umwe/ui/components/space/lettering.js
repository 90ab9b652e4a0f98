// Letters an atlas: regions from afar, words from closer, and then each word's translations.

import { Labels } from "../map/labels.js";
import { around } from "../map/painter.js";
import { css } from "./layer.js";

const WORDS_FROM_ZOOM = 1.75;
// Translations appear once a meaning has about this many square pixels to itself.
const ROOM_FOR_TRANSLATIONS = 1500;
const BOLD_WORDS = 25;
const MOST_TRIED = 450;
const MOST_TRANSLATIONS = 8;
const NARROW = 620;
const LINE = 16;

/** Draw all the labels. Return those that can be clicked, as boxes with a `point` or `region`. */
export function letter(scene) {
  const { context, camera, theme, layer, visible } = scene;
  const labels = new Labels(context, camera.width, camera.height, theme);
  const page = { ...scene, labels, targets: [], small: camera.width < NARROW };
  for (const box of scene.covered) labels.reserve(...box);
  const isFar = camera.zoom < WORDS_FROM_ZOOM;
  const hasRoom = camera.width * camera.height / visible.length > ROOM_FOR_TRANSLATIONS;
  addMarks(page, isFar);
  if (isFar) {
    addIslands(page);
    addRegions(page);
  }
  if (!isFar || scene.words.regions.length === 0) {
    if (!isFar && hasRoom && layer.mode === "topics") addMeanings(page);
    addWords(page);
  }
  labels.draw();
  return page.targets;
}

/** Add a label, and if it fits, make it lead to `target`. */
function addTarget({ labels, targets }, text, places, style, target) {
  const place = labels.add(text, places, style);
  if (place) targets.push({ ...labels.boxes.at(-1), text, ...target });
  return place;
}

function addIslands({ words, camera, labels, small }) {
  for (const { name, colour, island } of words.groups.filter((group) => group.island)) {
    const at = () => [camera.x(island[0]), camera.y(island[1])];
    labels.add(name, [at, ...around(at(), 0)], { size: small ? 17 : 22, weight: 700, colour });
  }
}

function addRegions(page) {
  const { words, camera, layer, reading, labels, small } = page;
  const shares = layer.errors?.byRegion ?? [];
  const order = [...words.regions.keys()].sort((a, b) => (shares[b] ?? 0) - (shares[a] ?? 0));
  for (const region of order) {
    const { x, y, names } = words.regions[region];
    if (shares[region] === null || camera.x(x) < 0 || camera.x(x) > labels.width) continue;
    const figure = layer.errors ? ` ${Math.round(100 * shares[region])}%` : "";
    const isTinted = layer.errors
      ? shares[region] > layer.errors.share + 0.05
      : layer.regionColours;
    const colour = isTinted ? css(layer.regionColours[region]) : null;
    const places = [0, -11, 11, -22, 22].map((down) => (width) => [
      Math.max(width / 2 + 2, Math.min(camera.x(x), labels.width - width / 2 - 2)),
      camera.y(y) + down,
    ]);
    const style = { size: small ? 14 : 16, weight: 700, colour, lang: words.groups[reading].code };
    // Where there is no room for the whole name, its first word will do.
    const longest = Math.min(names[reading].length, small || layer.errors ? 1 : 2);
    for (let count = longest; count > 0; count--) {
      const text = names[reading].slice(0, count).join(", ") + figure;
      if (addTarget(page, text, places, { ...style, gap: 2 }, { region })) break;
    }
  }
}

/** Yield each point that still lacks a label, with the word to show for it and its opacity. */
function* unlabelled({ words, layer, reading, selected, marks, targets }, points) {
  const isTopics = layer.mode === "topics";
  const marked = marks.map(({ point }) => isTopics ? words.meaningOf(point) : point);
  const labelled = new Set(targets.map(({ point }) => point));
  let tried = 0;
  for (const point of points) {
    const shown = isTopics ? words.translation(point, reading) : point;
    if (shown < 0 || !words.isContent[shown] || marked.includes(point) || labelled.has(shown)) {
      continue;
    }
    if (++tried > MOST_TRIED) return;
    yield [point, shown, selected && !selected[point] ? 0.4 : 1];
  }
}

/** Label words one by one, the first few in bold unless whole meanings stand out already. */
function addWords(page) {
  const { words, layer, camera, visible, pixelX, pixelY, small } = page;
  let bold = page.targets.length ? 0 : BOLD_WORDS;
  for (const [point, shown, opacity] of unlabelled(page, visible)) {
    const isBold = bold-- > 0;
    const style = {
      size: (small ? 13 : 14) + (isBold ? 3 : 0),
      weight: isBold ? 600 : 400,
      colour: layer.mode === "topics" ? null : css(layer.palette[layer.shades[point]]),
      lang: words.groups[words.groupOf[shown]].code,
      gap: camera.zoom < WORDS_FROM_ZOOM ? 14 : 4,
      opacity,
    };
    const [x, y] = [pixelX[point], pixelY[point]];
    const places = [-1, 1].flatMap((side) => [
      (_, height) => [x, y + side * (height / 2 + 4)],
      (width) => [x - side * (width / 2 + 6), y],
    ]);
    addTarget(page, words.texts[shown], places, style, { point: shown });
  }
}

function addMeanings(page) {
  for (const meaning of unlabelled(page, translatedFirst(page.words, page.visible))) {
    addMeaning(page, ...meaning);
  }
}

/** Put the meanings that have words in most languages first, and keep the order otherwise. */
function translatedFirst(words, points) {
  const isRich = (point) =>
    words.groups.filter((_, group) => words.translation(point, group) >= 0).length >
      0.6 * words.groups.length;
  return [...points.filter(isRich), ...points.filter((point) => !isRich(point))];
}

/** Write a meaning's word above its dot, and its translations in two columns below. */
function addMeaning({ words, labels, targets, pixelX, pixelY, reading }, point, shown, opacity) {
  const others = [...words.groups.keys()]
    .map((group) => group === reading ? -1 : words.translation(point, group))
    .filter((other) => other >= 0 && words.isContent[other])
    .slice(0, MOST_TRANSLATIONS);
  const styleOf = (each) => {
    const { colour, code: lang } = words.groups[words.groupOf[each]];
    return each === shown
      ? { size: 18, weight: 700, lang, opacity }
      : { size: 13.5, colour, lang, opacity };
  };
  const widthOf = (each) => labels.measure(words.texts[each], styleOf(each));
  const rows = [[shown]];
  for (let index = 0; index < others.length; index += 2) rows.push(others.slice(index, index + 2));
  const widths = rows.map((row) => row.reduce((sum, each) => sum + widthOf(each) + 8, -8));
  const [x, y, height] = [pixelX[point], pixelY[point], 28 + LINE * (rows.length - 1)];
  const box = { x, y: y - 22 + height / 2, width: Math.max(...widths), height };
  if (!labels.take(box, 7)) return;
  targets.push({ ...box, text: words.texts[shown], point: shown });
  rows.forEach((row, line) => {
    let left = x - widths[line] / 2;
    for (const each of row) {
      labels.write(
        words.texts[each],
        left + widthOf(each) / 2,
        y + (line ? LINE * line - 3 : -13),
        styleOf(each),
      );
      left += widthOf(each) + 8;
    }
  });
}

/** Ring the chosen word. From close by, or between islands, its translations are joined to it. */
function addMarks({ context, camera, words, layer, marks, labels, theme, small }, isFar) {
  if (marks.length === 0) return;
  const placeOf = ({ point }) => {
    const drawn = layer.mode === "topics" ? words.meaningOf(point) : point;
    return [camera.x(words.x[drawn]), camera.y(words.y[drawn])];
  };
  const stroke = (colour, lineWidth, trace) => {
    Object.assign(context, { strokeStyle: colour, lineWidth });
    context.beginPath();
    trace();
    context.stroke();
  };
  const line = (from, to, colour) =>
    stroke(colour, 1.2, () => [from, to].forEach((at) => context.lineTo(...at)));
  const shown = isFar && words.regions.length ? marks.slice(0, 1) : marks;
  for (const mark of shown) labels.reserve(...placeOf(mark), 12, 12);
  shown.forEach((mark, index) => {
    const [at, { colour, code: lang }] = [placeOf(mark), words.groups[words.groupOf[mark.point]]];
    const size = (small ? 13 : 15) + (index || isFar ? 0 : 5);
    const style = { size, weight: 600, colour, lang, gap: 1.5, boxed: true };
    const direction = 2 * Math.PI * (index / shown.length - 0.25);
    const place = labels.add(mark.text, around(at, direction), style);
    line(placeOf(marks[0]), at, `${colour}88`);
    if (place) line(at, place, colour);
    stroke(
      index ? colour : theme.ink,
      2.5,
      () => context.arc(...at, index ? 4 : 7, 0, 2 * Math.PI),
    );
  });
}
