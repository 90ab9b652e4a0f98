// Paints the land and the dots of an atlas. A scene is what `Pane.draw` gathers for one picture.

import { css, WASH_BORDER } from "./layer.js";

// More dots than this are set pixel by pixel, which is many times faster than drawing circles.
const MOST_CIRCLES = 7000;
const UNSELECTED_OPACITY = 0.16;

export function paintWash({ context, camera, layer, selected }) {
  if (!layer.wash) return;
  const [left, top] = [camera.x(-WASH_BORDER), camera.y(1 + WASH_BORDER)];
  const [width, height] = [camera.x(1 + WASH_BORDER) - left, camera.y(-WASH_BORDER) - top];
  const fromAfar = selected ? 0.12 : layer.errors ? 0.5 : 0.3;
  context.globalAlpha = Math.max(fromAfar / camera.zoom ** 0.7, 0.06);
  context.drawImage(layer.wash, left, top, width, height);
  context.globalAlpha = 1;
}

export function paintDots(scene) {
  if (scene.visible.length > MOST_CIRCLES) paintPixels(scene);
  else paintCircles(scene);
}

function opacityOf({ selected }, point) {
  return selected && !selected[point] ? UNSELECTED_OPACITY : 0.85;
}

function paintCircles(scene) {
  const { context, camera, layer, visible, pixelX, pixelY } = scene;
  const radius = Math.min(Math.sqrt(camera.width * camera.height / visible.length) / 10, 2.4) +
    0.35;
  const styles = layer.palette.map(css);
  for (let index = visible.length - 1; index >= 0; index--) {
    const point = visible[index];
    context.fillStyle = styles[layer.shades[point]];
    context.globalAlpha = opacityOf(scene, point);
    context.beginPath();
    context.arc(pixelX[point], pixelY[point], radius, 0, 2 * Math.PI);
    context.fill();
  }
  context.globalAlpha = 1;
}

let buffer = null;

function paintPixels(scene) {
  const { context, camera, layer, visible, pixelX, pixelY } = scene;
  const { width, height } = context.canvas;
  if (buffer?.image.width !== width || buffer.image.height !== height) {
    buffer = { image: new ImageData(width, height), canvas: new OffscreenCanvas(width, height) };
  }
  const pixels = new Uint32Array(buffer.image.data.buffer).fill(0);
  const colours = layer.palette.map(([red, green, blue]) => red | green << 8 | blue << 16);
  const density = width / camera.width;
  const size = Math.max(
    1,
    Math.min(
      Math.round(Math.sqrt(width * height / visible.length) / 1.4),
      Math.round(2.4 * density),
    ),
  );
  for (let index = visible.length - 1; index >= 0; index--) {
    const point = visible[index];
    const left = Math.min(Math.floor(pixelX[point] * density), width - size);
    const top = Math.min(Math.floor(pixelY[point] * density), height - size);
    const colour = colours[layer.shades[point]] | 255 * opacityOf(scene, point) << 24;
    for (let down = 0; down < size; down++) {
      for (let across = 0; across < size; across++) {
        pixels[(top + down) * width + left + across] = colour;
      }
    }
  }
  buffer.canvas.getContext("2d").putImageData(buffer.image, 0, 0);
  context.drawImage(buffer.canvas, 0, 0, camera.width, camera.height);
}
