// Lesson 1: two clouds of words. The user drags one round until it fits the other.

import { component, element, legendEntry } from "../dom.js";
import { Figure, slider } from "./parts/figure.js";
import { mapped, Plane } from "./parts/plane.js";

const RADIANS = Math.PI / 180;
const SOLVING_MS = 900;

class Turn extends Figure {
  constructor(root) {
    super();
    this.plane = new Plane(() => this.draw());
    this.plane.canvas.onpointerdown = (event) => {
      this.grip = this.degreesAt(event) - this.degrees;
      event.target.setPointerCapture(event.pointerId);
    };
    this.plane.canvas.onpointermove = (event) => {
      if (!event.target.hasPointerCapture(event.pointerId)) return;
      this.turnTo(this.degreesAt(event) - this.grip);
    };
    const oninput = (event) => this.turnTo(Number(event.target.value));
    this.slider = slider("Turn", { min: 0, max: 359, oninput });
    const onclick = () => this.solve();
    const solve = element("button", { class: "action", onclick }, "Find the best turn");
    this.legend = element("div", { class: "legend muted" });
    this.distance = element("strong");
    this.verdict = element("span");
    this.panel = element("div", { class: "explanation" });
    const readout = element("p", { class: "readout" }, "Distance: ", this.distance, this.verdict);
    const controls = element("div", { class: "controls" }, this.slider, solve);
    root.append(
      this.pictureAndPanel([readout, this.plane.element, this.legend, controls], [this.panel]),
    );
  }

  show({ source, target, explanation, note }) {
    this.turnTo(0);
    const description = `A few ${source.name} words, each joined to its ${target.name} translation`;
    this.plane.canvas.ariaLabel = description;
    this.legend.replaceChildren(
      legendEntry(source.colour, `${source.name}: drag to turn`),
      legendEntry(target.colour, target.name),
    );
    const parts = explanation.map(([title, text]) =>
      element("div", {}, element("h2", {}, title), element("p", {}, text))
    );
    this.panel.replaceChildren(...parts, element("p", { class: "note" }, note));
  }

  /** Return the pointer's direction from the centre, anticlockwise. */
  degreesAt({ offsetX, offsetY }) {
    return Math.atan2(this.plane.height / 2 - offsetY, offsetX - this.plane.width / 2) / RADIANS;
  }

  turnTo(degrees) {
    cancelAnimationFrame(this.request);
    this.degrees = (Math.round(degrees) % 360 + 360) % 360;
    this.draw();
  }

  /** Glide the short way round to the turn that Procrustes found. */
  solve() {
    const [from, began] = [this.degrees, performance.now()];
    const change = (this.data.best - from + 540) % 360 - 180;
    const glide = () => {
      const share = Math.min((performance.now() - began) / SOLVING_MS, 1);
      this.turnTo(from + change * share * (2 - share));
      if (share < 1) this.request = requestAnimationFrame(glide);
    };
    glide();
  }

  draw() {
    if (!this.data) return;
    const { plane, degrees, data: { source, target, distances, best, reach } } = this;
    this.slider.control.value = degrees;
    this.distance.textContent = distances[degrees].toFixed(2);
    const fits = distances[degrees] <= distances[best] + 0.02;
    this.verdict.textContent = fits ? " ✓ No turn fits better." : "";

    const [cos, sin] = [Math.cos(degrees * RADIANS), Math.sin(degrees * RADIANS)];
    const turned = source.points.map((point) => mapped(point, [[cos, sin], [-sin, cos]]));
    plane.clear(reach);
    turned.forEach((point, index) => plane.line(point, target.points[index], { opacity: 0.18 }));
    const clouds = [[target, target.points], [source, turned]];
    for (const [{ outline, colour }, points] of clouds) {
      plane.shade(outline.map((index) => points[index]), colour);
    }
    const size = plane.width < 420 ? 14 : 17;
    for (const point of [...target.points, ...turned]) {
      plane.labels.reserve(...plane.pixel(point), 8, 8);
    }
    for (const [{ words, colour, code }, points] of clouds) {
      points.forEach((point, index) => {
        const outwards = Math.atan2(-point[1], 2 * point[0]);
        plane.label(words[index], point, outwards, {
          size,
          weight: 600,
          colour,
          lang: code,
          gap: 1,
        });
      });
    }
    for (const [{ colour }, points] of clouds) plane.dots(points, colour, 5.5);
    plane.labels.draw();
  }

  destroy() {
    cancelAnimationFrame(this.request);
    this.plane.resizes.disconnect();
  }
}

export default component(Turn);
