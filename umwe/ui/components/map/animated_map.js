// A map of words on a canvas, which plays through frames and can be zoomed, hovered and clicked.
// `MapData` in __init__.py describes what it is given.

import { element, legendEntry, toolButton } from "../dom.js";
import { saveSnapshot } from "../snapshot.js";
import { Camera } from "./camera.js";
import { Frames } from "./frames.js";
import { themeOf } from "./labels.js";
import { angleOf, paint } from "./painter.js";
import { Player } from "./player.js";

const HOVER_PIXELS = 14;

export class AnimatedMap {
  /** `onpick(point)` is told of a click on a word, and `onmove(player)` of the moment shown. */
  constructor({ onpick, onmove } = {}) {
    this.camera = new Camera(() => this.draw());
    this.player = new Player(() => {
      this.draw();
      onmove?.(this.player);
    });
    this.hovered = null;
    this.canvas = element("canvas", {
      role: "img",
      onpointermove: (event) => this.hover(event.buttons ? null : this.pointAt(event)),
      onpointerleave: (event) => event.pointerType === "mouse" && this.hover(null),
    });
    this.camera.listenTo(this.canvas, (event) => {
      const point = this.pointAt(event);
      this.hover(point);
      if (point !== null) onpick?.(point);
    });
    this.reset = toolButton("Show everything", "⤢", () => this.camera.choose(null));
    const zoom = element(
      "div",
      { class: "zoom" },
      toolButton("Zoom in", "+", () => this.camera.zoomBy(1.6)),
      toolButton("Zoom out", "−", () => this.camera.zoomBy(1 / 1.6)),
      toolButton("Save this view as PNG", "↓", () => this.save()),
      this.reset,
    );
    this.legend = element("div", { class: "legend muted" });
    const picture = element("div", { class: "picture" }, this.canvas, zoom);
    this.element = element("div", { class: "map" }, picture, this.legend, this.player.element);
    this.resizes = new ResizeObserver(() => this.draw());
    this.resizes.observe(picture);
    document.fonts.ready.then(() => this.draw());
  }

  /** Show new data. Under the same `id`, the zoom and the moment shown stay as they are. */
  update(data) {
    const sent = JSON.stringify(data);
    if (sent === this.sent && this.ink === getComputedStyle(this.canvas).color) return;
    this.sent = sent;
    const isNew = data.id !== this.data?.id;
    if (data.positions !== this.data?.positions) this.frames = new Frames(data);
    this.data = data;
    this.hovered = null;
    this.canvas.setAttribute("aria-label", data.description);
    this.legend.hidden = !data.legend;
    this.legend.replaceChildren(
      ...data.groups.map(({ name, colour }) => legendEntry(colour, name)),
    );
    this.player.setFrames(data.captions, data.start === "live");
    if (isNew) {
      this.camera.chosen = null;
      const plays = data.start === "play" && !matchMedia("(prefers-reduced-motion)").matches;
      this.player.seek(plays ? 0 : this.player.last);
      if (plays) this.player.play();
    }
  }

  destroy() {
    this.player.stop();
    this.resizes.disconnect();
  }

  /** Save the map, or the whole figure that it is part of, which has the class "saved-whole". */
  save() {
    const figure = this.element.closest(".saved-whole") ?? this.element;
    saveSnapshot(figure, "umwe-training.png", [this.data.about]);
  }

  draw() {
    const { canvas, camera, data } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    if (!data || !width) return;
    const wanted = [width, height].map((size) => Math.round(size * devicePixelRatio));
    if (canvas.width !== wanted[0] || canvas.height !== wanted[1]) {
      [canvas.width, canvas.height] = wanted;
    }
    const context = canvas.getContext("2d");
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    if (this.frames.all.length === 0) return context.clearRect(0, 0, width, height);

    const marked = this.markedPoints();
    const { points, bounds } = this.frames.at(this.player.position);
    Object.assign(camera, { width, height, framed: including(bounds, points, data.marked) });
    const radius = Math.max(2, Math.min(Math.sqrt(width * height * camera.zoom) / 185, 5.5));
    this.pixels = this.toPixels(points, radius);
    const theme = themeOf(canvas);
    this.ink = theme.ink;
    paint(context, { data, pixels: this.pixels, marked, width, height, theme, radius });
    this.reset.hidden = !camera.chosen;
    canvas.classList.toggle("zoomed", Boolean(camera.chosen));
  }

  /** Set each group a little to one side, so that translations form a ring and hide nothing. */
  toPixels(points, radius) {
    const { groups, members } = this.data;
    const ring = radius * Math.max(1.9, groups.length / 3.6);
    return points.map((value, index) => {
      const group = members[index >> 1];
      const [angle, distance] = group ? [angleOf(group, groups.length), ring] : [0, 0];
      return index % 2
        ? this.camera.y(value) + distance * Math.sin(angle)
        : this.camera.x(value) + distance * Math.cos(angle);
    });
  }

  /** The hovered word and its translations, or else the words that the page marked. */
  markedPoints() {
    const { links, marked } = this.data;
    if (this.hovered === null) return marked;
    const link = links[this.hovered];
    return link < 0 ? [this.hovered] : [...links.keys()].filter((point) => links[point] === link);
  }

  pointAt({ offsetX, offsetY }) {
    let [nearest, least] = [null, HOVER_PIXELS];
    for (let point = 0; 2 * point < this.pixels?.length; point++) {
      const [x, y] = [this.pixels[2 * point], this.pixels[2 * point + 1]];
      const distance = Math.hypot(x - offsetX, y - offsetY);
      if (distance < least) [nearest, least] = [point, distance];
    }
    return nearest;
  }

  hover(point) {
    if (point === this.hovered) return;
    this.hovered = point;
    this.canvas.classList.toggle("on-a-word", point !== null);
    this.draw();
  }
}

/** Widen bounds until they hold some more points. */
function including(bounds, points, more) {
  const along = (axis) => more.map((point) => points[2 * point + axis]).filter(Number.isFinite);
  return {
    left: Math.min(bounds.left, ...along(0)),
    right: Math.max(bounds.right, ...along(0)),
    bottom: Math.min(bounds.bottom, ...along(1)),
    top: Math.max(bounds.top, ...along(1)),
  };
}
