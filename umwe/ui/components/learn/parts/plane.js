// A canvas that shows a plane around its origin, with the same scale in both directions.

import { element } from "../../dom.js";
import { Labels, themeOf } from "../../map/labels.js";
import { around } from "../../map/painter.js";

/** Apply a 2 x 2 matrix to a point, which is a row. */
export function mapped([x, y], [[a, b], [c, d]]) {
  return [x * a + y * c, x * b + y * d];
}

export class Plane {
  /** `onresize` is called whenever the canvas must be drawn again. */
  constructor(onresize) {
    this.canvas = element("canvas", { role: "img" });
    this.element = element("div", { class: "picture" }, this.canvas);
    this.context = this.canvas.getContext("2d");
    this.resizes = new ResizeObserver(onresize);
    this.resizes.observe(this.element);
    document.fonts.ready.then(onresize);
  }

  /** Start a new picture, which shows at least `reach` in every direction. */
  clear(reach) {
    const { canvas, context } = this;
    [this.width, this.height] = [canvas.clientWidth, canvas.clientHeight];
    canvas.width = Math.round(this.width * devicePixelRatio);
    canvas.height = Math.round(this.height * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);
    this.scale = Math.min(this.width, this.height) / 2 / reach;
    this.theme = themeOf(canvas);
    this.labels = new Labels(context, this.width, this.height, this.theme);
  }

  pixel([x, y]) {
    return [this.width / 2 + x * this.scale, this.height / 2 - y * this.scale];
  }

  /** Draw dots of `radius` pixels, each with a thin rim that sets it off from what is behind. */
  dots(points, colour, radius) {
    const { context } = this;
    Object.assign(context, { fillStyle: colour, strokeStyle: this.theme.paper, lineWidth: 1.5 });
    for (const point of points) {
      context.beginPath();
      context.arc(...this.pixel(point), radius, 0, 2 * Math.PI);
      context.stroke();
      context.fill();
    }
  }

  /** Shade the shape that these points enclose. */
  shade(points, colour) {
    const { context } = this;
    Object.assign(context, { fillStyle: colour, globalAlpha: 0.16 });
    context.beginPath();
    for (const point of points) context.lineTo(...this.pixel(point));
    context.fill();
    context.globalAlpha = 1;
  }

  /** Draw a line in the text's colour, with an arrow's head if `head` is a length in pixels. */
  line(from, to, { opacity, width = 1.5, head = 0 }) {
    const { context } = this;
    const [[left, top], [x, y]] = [this.pixel(from), this.pixel(to)];
    const angle = Math.atan2(y - top, x - left);
    const length = Math.min(head, Math.hypot(x - left, y - top) / 2);
    Object.assign(context, { strokeStyle: this.theme.ink, lineWidth: width, globalAlpha: opacity });
    context.beginPath();
    context.moveTo(left, top);
    context.lineTo(x, y);
    for (const side of [-0.5, 0.5]) {
      context.moveTo(x, y);
      context.lineTo(x - length * Math.cos(angle + side), y - length * Math.sin(angle + side));
    }
    context.stroke();
    context.globalAlpha = 1;
  }

  /** Label a point at the nearest free place, starting in a direction on the screen. */
  label(text, point, direction, style) {
    const from = this.pixel(point);
    const place = this.labels.add(text, around(from, direction), style);
    if (!place) return;
    const { context } = this;
    Object.assign(context, { strokeStyle: style.colour, lineWidth: 1, globalAlpha: 0.55 });
    context.beginPath();
    context.moveTo(...from);
    context.lineTo(...place);
    context.stroke();
    context.globalAlpha = 1;
  }
}
