// A small line chart in SVG. Its lines are labelled at their ends, and are paler past a cursor.

import { element, shape } from "../dom.js";

const MARGIN = { left: 34, top: 6, bottom: 20 };
const LABEL_HEIGHT = 13;

/** Return about three round numbers from `low` to `high`. */
function ticks(low, high) {
  const rough = (high - low) / 3;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough * 0.8);
  const first = Math.ceil(low / step);
  const count = Math.floor(high / step) - first + 1;
  return Array.from({ length: count }, (_, index) => Number(((first + index) * step).toFixed(6)));
}

/** Return a line's points up to `cursor`, ending exactly there. */
function upTo({ x, y }, cursor) {
  const next = x.findIndex((value) => value > cursor);
  const points = x.map((value, index) => [value, y[index]]);
  if (next < 0) return points;
  if (next === 0) return points.slice(0, 1);
  const share = (cursor - x[next - 1]) / (x[next] - x[next - 1]);
  return [...points.slice(0, next), [cursor, y[next - 1] + share * (y[next] - y[next - 1])]];
}

/** Read a list that has one number for each frame at a position between two frames. */
export function between(values, position) {
  const [before, after] = [values[Math.floor(position)], values[Math.ceil(position)]];
  return before + (after - before) * (position % 1);
}

export class Chart {
  constructor() {
    this.title = element("h2");
    this.explanation = element("p", { class: "muted" });
    this.svg = shape("svg", { role: "img" });
    const plot = element("div", { class: "plot" }, this.svg);
    this.element = element("section", { class: "chart card" }, this.title, this.explanation, plot);
    this.cursor = Infinity;
    this.resizes = new ResizeObserver(([{ contentRect }]) => {
      this.size = contentRect;
      this.draw();
    });
    this.resizes.observe(plot);
  }

  update(data) {
    if (JSON.stringify(data) === JSON.stringify(this.data)) return;
    this.data = data;
    this.title.textContent = data.title;
    this.explanation.textContent = data.explanation;
    this.svg.setAttribute("aria-label", `${data.title} by ${data.axis}`);
    this.draw();
  }

  /** Put the cursor at this place on the x axis. Infinity hides it. */
  moveTo(cursor) {
    if (cursor === this.cursor) return;
    this.cursor = cursor;
    this.draw();
  }

  draw() {
    if (!this.data || !this.size) return;
    const { lines, chance, axis } = this.data;
    if (lines.length === 0) return this.svg.replaceChildren();
    const values = lines.flatMap((line) => line.y).concat(chance ?? []);
    const low = Math.min(...values);
    // Never so narrow that the drift of a failed run looks like a jump.
    const high = Math.max(...values, low + 0.12);
    const end = Math.max(axis === "step" ? 200 : 1, ...lines.map((line) => line.x.at(-1)));
    const right = this.size.width - 8 - 7 * Math.min(5, longestName(lines));
    const bottom = this.size.height - MARGIN.bottom;
    const x = (value) => MARGIN.left + value / end * (right - MARGIN.left);
    const y = (value) => bottom - 4 - (value - low) / (high - low) * (bottom - 8 - MARGIN.top);

    const rule = (value, kind) =>
      shape("line", { x1: MARGIN.left, x2: right, y1: y(value), y2: y(value), class: kind });
    const text = (words, left, top, anchor) =>
      shape("text", { x: left, y: top, "text-anchor": anchor, class: "axis" }, words);
    const parts = ticks(low, high).flatMap((tick) => [
      rule(tick, "grid"),
      text(tick >= 1000 ? `${tick / 1000}k` : tick, MARGIN.left - 5, y(tick) + 4, "end"),
    ]);
    parts.push(text("0", MARGIN.left, bottom + 15, "middle"));
    parts.push(text(`${axis} ${end.toLocaleString("en")}`, right, bottom + 15, "end"));
    if (chance !== null) {
      parts.push(rule(chance, "chance"), text("chance", right, y(chance) - 4, "end"));
    }
    for (const line of lines) {
      const points = line.x.map((value, index) => [x(value), y(line.y[index])]).join(" ");
      parts.push(shape("polyline", { points, stroke: line.colour, class: "whole" }));
    }
    if (Number.isFinite(this.cursor)) {
      const at = x(Math.min(this.cursor, end));
      parts.push(shape("line", { x1: at, x2: at, y1: 0, y2: bottom, class: "cursor" }));
    }
    const drawn = lines.map((line) => ({
      ...line,
      points: upTo(line, this.cursor).map((point) => [x(point[0]), y(point[1])]),
    }));
    for (const { points, colour } of drawn) {
      const [cx, cy] = points.at(-1);
      parts.push(shape("polyline", { points: points.join(" "), stroke: colour }));
      parts.push(shape("circle", { cx, cy, r: 3, fill: colour }));
    }
    this.svg.replaceChildren(...parts, ...endLabels(drawn, this.size.width, bottom));
  }
}

function longestName(lines) {
  return Math.max(...lines.map((line) => line.name.length));
}

/** Label each line beside its last point, or above it where the name is too long for the margin. */
function endLabels(lines, width, bottom) {
  const ordered = lines.toSorted((a, b) => a.points.at(-1)[1] - b.points.at(-1)[1]);
  let floor = 0;
  return ordered.map(({ name, colour, points }, index) => {
    const [left, top] = points.at(-1);
    const fits = left + 6 + 7 * name.length <= width;
    const lowest = bottom - (ordered.length - 1 - index) * LABEL_HEIGHT;
    floor = Math.min(Math.max(top + (fits ? 4 : -8), floor + LABEL_HEIGHT), lowest);
    const place = fits ? { x: left + 6 } : { x: width, "text-anchor": "end" };
    return shape("text", { ...place, y: floor, class: "name", style: `--colour: ${colour}` }, name);
  });
}
