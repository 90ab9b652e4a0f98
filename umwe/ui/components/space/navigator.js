// The atlas's camera: it fits the map to its pane, flies, and takes wheel, pinch and keys.

import { Camera, MARGIN } from "../map/camera.js";

const FLIGHT_MS = 900;
// To fill a pane of another shape, one axis may be stretched by up to this factor.
const MOST_STRETCH = 1.7;
const KEY_PIXELS = 80;
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Navigator extends Camera {
  /** Frame `bounds` on a canvas of this size. */
  resize(width, height, bounds) {
    const pane = Math.max(width - 2 * MARGIN, 1) / Math.max(height - 2 * MARGIN, 1);
    const map = (bounds.right - bounds.left) / (bounds.top - bounds.bottom) || 1;
    const aspect = Math.max(pane / MOST_STRETCH, Math.min(map, pane * MOST_STRETCH));
    Object.assign(this, { width, height, aspect });
    this.framed = this.around(...this.holding(bounds));
    this.chosen &&= this.around(...centreAndSpan(this.chosen));
  }

  /** Return the centre and the span of the closest view that shows all of `bounds`. */
  holding(bounds) {
    const [x, y, span] = centreAndSpan(bounds);
    return [x, y, Math.max(span, (bounds.top - bounds.bottom) * this.aspect, 1e-4)];
  }

  around(x, y, span) {
    const [across, up] = [span / 2, span / 2 / this.aspect];
    return { left: x - across, right: x + across, bottom: y - up, top: y + up };
  }

  zoomBy(factor, x, y) {
    if (this.zoom * factor < 1) this.choose(null);
    else super.zoomBy(factor, x, y);
  }

  choose(bounds) {
    this.land();
    super.choose(bounds);
  }

  /** Glide until `bounds` are in view, but no closer than `closest`. Null means the whole map. */
  flyTo(bounds, closest = 1) {
    const whole = centreAndSpan(this.framed);
    const [from, to] = [centreAndSpan(this.bounds), bounds ? this.holding(bounds) : whole];
    to[2] = Math.max(to[2], whole[2] / closest);
    const duration = matchMedia("(prefers-reduced-motion)").matches ? 0 : FLIGHT_MS;
    // A long way is flown higher, so that the reader sees where it leads.
    const rise = Math.max(
      Math.hypot(to[0] - from[0], to[1] - from[1]) - Math.max(from[2], to[2]),
      0,
    );
    const start = performance.now();
    const step = () => {
      const elapsed = performance.now() - start;
      if (elapsed >= duration) return this.choose(bounds && this.around(...to));
      const share = (1 - Math.cos(Math.PI * elapsed / duration)) / 2;
      const [x, y, span] = from.map((value, index) => value + (to[index] - value) * share);
      this.choose(this.around(x, y, span + rise * Math.sin(Math.PI * share)));
      this.flight = requestAnimationFrame(step);
    };
    step();
  }

  land() {
    cancelAnimationFrame(this.flight);
  }

  /** As in `Camera`, but the map has the screen to itself, so the plain wheel zooms too. */
  listenTo(canvas, onclick) {
    this.listenToPinches(canvas);
    super.listenTo(canvas, onclick);
    canvas.addEventListener("wheel", (event) => {
      if (event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      const pixels = Math.max(-120, Math.min(120, event.deltaY * (event.deltaMode ? 30 : 1)));
      this.zoomBy(Math.exp(-pixels / 350), event.offsetX, event.offsetY);
    }, { passive: false });
    canvas.addEventListener("keydown", (event) => {
      const [arrow, factor] = [ARROWS[event.key], { "+": 1.6, "=": 1.6, "-": 1 / 1.6 }[event.key]];
      if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || factor)) return;
      event.preventDefault();
      if (arrow) this.panBy(...arrow.map((sign) => sign * KEY_PIXELS));
      else this.zoomBy(factor);
    });
  }

  /** Zoom by two fingers, and keep their events from `Camera`, which would take them for drags. */
  listenToPinches(canvas) {
    const fingers = new Map();
    let pinching = false;
    const spread = ([a, b]) => Math.hypot(a.offsetX - b.offsetX, a.offsetY - b.offsetY) || 1;
    canvas.addEventListener("pointerdown", (event) => {
      if (event.isPrimary) fingers.clear();
      fingers.set(event.pointerId, event);
      pinching = fingers.size > 1;
    });
    canvas.addEventListener("pointermove", (event) => {
      if (!pinching) return;
      event.stopImmediatePropagation();
      const before = spread(fingers.values());
      const [a, b] = fingers.set(event.pointerId, event).values();
      this.zoomBy(
        spread([a, b]) / before,
        (a.offsetX + b.offsetX) / 2,
        (a.offsetY + b.offsetY) / 2,
      );
    });
    canvas.addEventListener("pointerup", (event) => pinching && event.stopImmediatePropagation());
  }
}

function centreAndSpan({ left, right, bottom, top }) {
  return [(left + right) / 2, (bottom + top) / 2, right - left];
}
