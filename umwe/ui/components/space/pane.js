// One map of the atlas: a canvas that can be moved, hovered, clicked and lassoed.

import { decode } from "../bytes.js";
import { element, word } from "../dom.js";
import { themeOf } from "../map/labels.js";
import { paintDots, paintWash } from "./dots.js";
import { layerOf } from "./layer.js";
import { letter } from "./lettering.js";
import { Navigator } from "./navigator.js";

const HOVER_PIXELS = 10;
const STRAYS = 0.001;
// How close a flight comes to one word. All words lie far more densely than the meanings do.
const WORD_ZOOM = { topics: 12, languages: 14, errors: 8 };

/** Tell whether (x, y) lies inside a polygon, by counting the edges that a ray from it crosses. */
function isInside(x, y, polygon) {
  let inside = false;
  let [lastX, lastY] = polygon.at(-1);
  for (const [nextX, nextY] of polygon) {
    const crosses = nextY > y !== lastY > y;
    if (crosses && x < lastX + (y - lastY) / (nextY - lastY) * (nextX - lastX)) inside = !inside;
    [lastX, lastY] = [nextX, nextY];
  }
  return inside;
}

export class Pane {
  /** `atlas` is told of moves, picks and selections, and knows which controls cover the canvas. */
  constructor(atlas) {
    Object.assign(this, {
      atlas,
      marks: [],
      selected: null,
      lasso: null,
      targets: [],
      visible: [],
    });
    this.camera = new Navigator(() => {
      this.tip.hidden = true;
      this.redraw();
      atlas.moved(this);
    });
    this.canvas = element("canvas", { role: "img", tabindex: 0 });
    this.listenToLassos();
    this.camera.listenTo(this.canvas, (event) => this.click(event));
    this.canvas.addEventListener("pointermove", (event) => this.hover(event));
    this.canvas.addEventListener("pointerleave", () => (this.tip.hidden = true));
    this.title = element("h2");
    this.tip = element("div", { class: "tip card", hidden: "" });
    this.element = element("div", { class: "pane" }, this.canvas, this.title, this.tip);
    this.resizes = new ResizeObserver(() => this.redraw());
    this.resizes.observe(this.element);
  }

  /** Show `words` as `data` says. `language` is the one to read the map in, or to show alone. */
  show(words, data, language) {
    const group = words.groups.findIndex(({ code }) => code === language);
    const onlyGroup = data.mode === "languages" && group >= 0 ? group : null;
    const layerKey = [data.mode, onlyGroup, data.errors?.id].join();
    if (words !== this.words) {
      this.camera.chosen = words.frame === this.words?.frame ? this.camera.chosen : null;
      [this.pixelX, this.pixelY] = [words.x, words.y].map((axis) => new Float32Array(axis.length));
    }
    if (words !== this.words || layerKey !== this.layerKey) {
      this.layer = layerOf(words, data.mode, data.errors, onlyGroup);
      this.whole = words.boundsOf(
        data.mode === "languages" ? words.byFrequency : words.meanings,
        STRAYS,
      );
    }
    Object.assign(this, { words, layerKey, selected: data.selected && decode(data.selected) });
    this.reading = data.mode === "topics" && words.groups[group]?.joined ? group : words.anchor;
    this.title.textContent = data.title;
    this.title.hidden = !data.title;
    this.redraw();
  }

  destroy() {
    this.camera.land();
    this.resizes.disconnect();
    cancelAnimationFrame(this.request);
  }

  redraw() {
    cancelAnimationFrame(this.request);
    this.request = requestAnimationFrame(() => this.draw());
  }

  /** Fit the canvas and the camera to the pane, and say whether there is anything to draw on. */
  measure() {
    const { canvas } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    if (!this.words || !width || !height) return false;
    const wanted = [width, height].map((size) => Math.round(size * Math.min(devicePixelRatio, 2)));
    if (canvas.width !== wanted[0] || canvas.height !== wanted[1]) {
      [canvas.width, canvas.height] = wanted;
    }
    this.camera.resize(width, height, this.whole);
    return true;
  }

  draw() {
    if (!this.measure()) return;
    const { canvas, camera, words, layer, pixelX, pixelY, reading, selected, marks } = this;
    const context = canvas.getContext("2d");
    const theme = themeOf(canvas);
    context.setTransform(canvas.width / camera.width, 0, 0, canvas.height / camera.height, 0, 0);
    context.fillStyle = theme.paper;
    context.fillRect(0, 0, camera.width, camera.height);
    this.visible = this.locate();
    const scene = {
      context,
      camera,
      theme,
      words,
      layer,
      pixelX,
      pixelY,
      reading,
      selected,
      marks,
    };
    Object.assign(scene, { visible: this.visible, covered: this.covered() });
    paintWash(scene);
    paintDots(scene);
    this.targets = letter(scene);
    if (this.lasso) this.paintLasso(context, theme);
    canvas.classList.toggle("zoomed", Boolean(camera.chosen));
    const labelled = this.targets.slice(0, 40).map(({ text }) => text).join("; ");
    canvas.ariaLabel = `A map of ${this.visible.length.toLocaleString("en")} words: ${labelled}`;
  }

  /** Turn the layer's points into pixels, and return those that are on the canvas. */
  locate() {
    const { camera, words, pixelX, pixelY } = this;
    const [left, bottom] = [camera.x(0), camera.y(0)];
    const [across, up] = [camera.x(1) - left, camera.y(1) - bottom];
    const visible = new Int32Array(this.layer.points.length);
    let count = 0;
    for (const point of this.layer.points) {
      const x = pixelX[point] = left + across * words.x[point];
      const y = pixelY[point] = bottom + up * words.y[point];
      if (x >= 0 && y >= 0 && x < camera.width && y < camera.height) visible[count++] = point;
    }
    return visible.subarray(0, count);
  }

  /** List the boxes that controls cover, as `Labels.reserve` takes them. */
  covered() {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [this.title, ...this.atlas.controls].map((control) => {
      const { x, y, width, height } = control.getBoundingClientRect();
      return [x - left + width / 2, y - top + height / 2, width, height];
    });
  }

  /** List the points that are drawn for the selected words, or else for the marked one. */
  chosenPoints() {
    if (this.selected) return this.words.byFrequency.filter((point) => this.selected[point]);
    return this.marks.slice(0, 1).map(({ point }) => this.drawnFor(point));
  }

  drawnFor(point) {
    return this.layer.mode === "topics" ? this.words.meaningOf(point) : point;
  }

  /** Return the bounds of some points, or null if there are none. */
  boundsOf(points, strays = 0.02) {
    return points.length ? this.words.boundsOf(points, strays) : null;
  }

  flyTo(bounds) {
    if (!bounds || !this.measure()) return;
    this.camera.flyTo(bounds, this.words.regions.length ? WORD_ZOOM[this.layer.mode] : 4);
  }

  /** Return the label under the pointer, or else the nearest dot, as a `point` or a `region`. */
  targetAt({ offsetX, offsetY }) {
    const label = this.targets.find(({ x, y, width, height }) =>
      Math.abs(offsetX - x) < width / 2 && Math.abs(offsetY - y) < height / 2
    );
    if (label) return label;
    let [nearest, least] = [null, HOVER_PIXELS ** 2];
    for (const point of this.visible) {
      const distance = (this.pixelX[point] - offsetX) ** 2 + (this.pixelY[point] - offsetY) ** 2;
      if (distance < least) [nearest, least] = [point, distance];
    }
    if (nearest === null) return null;
    const read = this.layer.mode === "topics" ? this.words.translation(nearest, this.reading) : -1;
    return { point: read < 0 ? nearest : read };
  }

  click(event) {
    const target = this.targetAt(event);
    if (target?.region !== undefined) this.atlas.chooseRegion(this, target.region);
    else if (target) this.atlas.pick(this.words, target.point);
    else if (this.selected) this.atlas.select(this, []);
  }

  hover(event) {
    const target = event.buttons || event.pointerType === "touch" ? null : this.targetAt(event);
    this.canvas.classList.toggle("on-a-word", Boolean(target));
    this.tip.hidden = target?.point === undefined;
    if (this.tip.hidden) return;
    const { code, name } = this.words.groups[this.words.groupOf[target.point]];
    const text = word(this.words.texts[target.point], code);
    this.tip.replaceChildren(text, " ", element("bdi", { class: "muted" }, name));
    const left = Math.min(event.offsetX + 14, this.camera.width - this.tip.offsetWidth);
    const top = Math.min(event.offsetY + 16, this.camera.height - 60);
    this.tip.style.translate = `${left}px ${top}px`;
  }

  /** Take drags with Shift, or with the lasso switched on, before the camera can. */
  listenToLassos() {
    const during = (type, handle) =>
      this.canvas.addEventListener(type, (event) => {
        if (type === "pointerdown" && (event.shiftKey || this.atlas.lassoing)) this.lasso = [];
        if (!this.lasso) return;
        event.stopImmediatePropagation();
        this.lasso.push([event.offsetX, event.offsetY]);
        this.tip.hidden = true;
        handle(event);
        this.redraw();
      });
    during("pointerdown", (event) => this.canvas.setPointerCapture(event.pointerId));
    during("pointermove", () => {});
    during("pointercancel", () => (this.lasso = null));
    during("pointerup", () => {
      const holds = (point) => isInside(this.pixelX[point], this.pixelY[point], this.lasso);
      this.atlas.select(this, [...this.visible.filter(holds)]);
      this.lasso = null;
    });
  }

  paintLasso(context, theme) {
    context.save();
    context.beginPath();
    for (const corner of this.lasso) context.lineTo(...corner);
    context.closePath();
    context.setLineDash([6, 4]);
    Object.assign(context, { strokeStyle: theme.ink, lineWidth: 1.5 });
    context.stroke();
    context.restore();
  }
}
