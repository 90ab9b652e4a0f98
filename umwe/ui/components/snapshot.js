// Saves part of a component as a PNG, as it is on screen, with a description beneath it.
//
// A copy of the part goes into an SVG image, together with the component's styles and the page's
// fonts, and that image is drawn on a canvas. base.css says which controls are left out.

import { download } from "./bytes.js";

const DENSITY = 2;
const [MARGIN, CAPTION_SIZE, CAPTION_LINE] = [12, 12, 17];

/** Save `part` as the file `name`. `about` is a list of paragraphs. */
export async function saveSnapshot(part, name, about) {
  const { offsetWidth: width, offsetHeight: height } = part;
  const image = await asImage(part);
  const style = getComputedStyle(part);
  const font = `${CAPTION_SIZE}px ${style.fontFamily}`;
  const lines = about.flatMap((text) => wrapped(text, font, width));
  const whole = [width + 2 * MARGIN, height + 2 * MARGIN + CAPTION_LINE * lines.length];
  const canvas = new OffscreenCanvas(...whole.map((size) => size * DENSITY));
  const context = canvas.getContext("2d");
  context.scale(DENSITY, DENSITY);
  context.fillStyle = getComputedStyle(document.querySelector(".st-key-header")).backgroundColor;
  context.fillRect(0, 0, ...whole);
  context.drawImage(image, MARGIN, MARGIN);
  Object.assign(context, { font, fillStyle: style.color });
  lines.forEach((line, index) => {
    context.fillText(line, MARGIN, MARGIN + height + CAPTION_LINE * (index + 1));
  });
  download(await canvas.convertToBlob(), name);
}

async function asImage(part) {
  const styles = [...part.getRootNode().querySelectorAll("style")];
  const css = styles.map((sheet) => sheet.textContent).join("\n");
  const copy = document.createElement("div");
  copy.className = "snapshot";
  inheritLooks(copy, part, css);
  copy.append(document.createElement("style"), stillCopy(part));
  copy.firstChild.textContent = `${await fontFaces()}\n${css}`;
  // The image is as wide as the window, so that the same media queries hold in it.
  const size = `width="${innerWidth}" height="${part.offsetHeight}"`;
  const content = `<foreignObject ${size}>${new XMLSerializer().serializeToString(copy)}`;
  const rem = getComputedStyle(document.documentElement).fontSize;
  const root = `xmlns="http://www.w3.org/2000/svg" ${size} style="font-size: ${rem}; margin: 0"`;
  const svg = `<svg ${root}>${content}</foreignObject></svg>`;
  const image = new Image();
  // XML cannot hold control characters, which a word may have.
  image.src = `data:image/svg+xml,${encodeURIComponent(svg.replace(/(?!\n)\p{Cc}/gu, " "))}`;
  await image.decode();
  return image;
}

/** Give a copy's wrapper what the part inherits from the page: its type, colours and variables. */
function inheritLooks(wrapper, part, css) {
  const style = getComputedStyle(part);
  const variables = new Set(css.match(/(?<=var\()--[\w-]+/g));
  for (const name of ["font", "color", "color-scheme", ...variables]) {
    wrapper.style.setProperty(name, style.getPropertyValue(name));
  }
}

/** Copy a part at its present size, with its canvases' pixels and its sliders' positions. */
function stillCopy(part) {
  const copy = part.cloneNode(true);
  Object.assign(copy.style, { width: `${part.offsetWidth}px`, height: `${part.offsetHeight}px` });
  const canvases = copy.querySelectorAll("canvas");
  part.querySelectorAll("canvas").forEach((canvas, index) => {
    canvases[index].style.background = `url(${canvas.toDataURL()}) 0 0 / 100% 100%`;
  });
  for (const input of copy.querySelectorAll("input")) input.setAttribute("value", input.value);
  return copy;
}

/** Return the page's own fonts as CSS that holds their files, since an image can fetch nothing. */
async function fontFaces() {
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  const faces = rules.filter((rule) =>
    rule instanceof CSSFontFaceRule && /Source S(ans|erif)/.test(rule.style.fontFamily)
  );
  const embedded = faces.map(async ({ cssText, parentStyleSheet }) => {
    const [, path] = cssText.match(/url\("(.+?)"\)/);
    const file = await (await fetch(new URL(path, parentStyleSheet.href ?? location))).blob();
    const reader = new FileReader();
    reader.readAsDataURL(file);
    await new Promise((resolve) => (reader.onloadend = resolve));
    return cssText.replace(path, reader.result);
  });
  return (await Promise.all(embedded)).join("\n");
}

/** Break a text into lines of up to `width` pixels. */
function wrapped(text, font, width) {
  const context = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { font });
  const lines = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && context.measureText(longer).width <= width) {
      lines[lines.length - 1] = longer;
    } else lines.push(word);
  }
  return lines;
}
