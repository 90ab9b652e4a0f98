// Lesson 5: three ways to join many languages, with one line for each map that must be learned.

import { component, element, shape, word } from "../dom.js";
import { Figure, slider } from "./parts/figure.js";

const [RING, NODE, CENTRE] = [84, 14, 27];
// The two maps between a pair of languages are drawn this far to either side.
const LANE = 2.2;

/** Place the languages on a ring. With `centred`, the first is in the middle instead. */
function places(count, centred) {
  const onRing = count - centred;
  const ring = Array.from({ length: onRing }, (_, index) => 2 * Math.PI * index / onRing)
    .map((angle) => [RING * Math.sin(angle), -RING * Math.cos(angle)]);
  return centred ? [[0, 0], ...ring] : ring;
}

function graph({ topology, colour, label }, maps, languages) {
  const at = places(languages.length, topology !== "direct");
  const lines = maps.map(([from, to]) => {
    const [[x1, y1], [x2, y2]] = [at[from], at[to]];
    const lane = topology === "joint" ? 0 : LANE / Math.hypot(x2 - x1, y2 - y1);
    const transform = `translate(${lane * (y2 - y1)} ${lane * (x1 - x2)})`;
    return shape("line", { x1, y1, x2, y2, transform, stroke: colour });
  });
  const nodes = languages.map(({ code, colour }, index) => {
    const shared = topology === "joint" && index === 0;
    return shape(
      "g",
      { transform: `translate(${at[index]})` },
      shape("circle", { r: shared ? CENTRE : NODE, stroke: shared ? "currentColor" : colour }),
      shape("text", { y: shared ? 10 : 0 }, code),
      shared ? shape("text", { y: -6 }, "shared") : "",
    );
  });
  const attributes = { viewBox: "-100 -100 200 200", role: "img", "aria-label": `${label} maps` };
  return shape("svg", attributes, ...lines, ...nodes);
}

class Routes extends Figure {
  constructor(root) {
    super();
    this.graphs = element("div", { class: "graphs" });
    this.slider = slider("Languages", { oninput: () => this.draw() });
    this.count = element("strong");
    this.title = element("h2");
    this.detours = element("ul", { class: "detours" });
    this.note = element("p", { class: "note" });
    const controls = element("div", { class: "controls" }, this.slider, this.count);
    root.append(
      this.pictureAndPanel([this.graphs, controls], [this.title, this.detours, this.note]),
    );
  }

  show({ fewest, languages, first, detours, title, path, note }) {
    Object.assign(this.slider.control, { min: fewest, max: languages.length, value: first });
    this.title.textContent = title;
    this.note.textContent = note;
    const [source, pivot, target] = path;
    this.detours.replaceChildren(...detours.map((detour) => {
      const start = () => word(detour.word, source, { class: "start" });
      const way = (name, ...steps) =>
        element("p", {}, element("span", { class: "muted way" }, name), start(), ...steps);
      const wrong = word(`${detour.by_pivot} ✗`, target, { class: "wrong" });
      const right = word(`${detour.by_joint} ✓`, target, { class: "right" });
      const byPivot = way("Pivot", " → ", word(detour.halfway, pivot), " → ", wrong);
      return element("li", {}, byPivot, way("Joint", " → ", right));
    }));
  }

  draw() {
    const { methods, languages, fewest } = this.data;
    const count = Number(this.slider.control.value);
    this.count.textContent = count;
    this.graphs.replaceChildren(...methods.map((method) => {
      const maps = method.maps[count - fewest];
      return element(
        "div",
        { class: "graph" },
        element("h2", {}, method.label),
        graph(method, maps, languages.slice(0, count)),
        element("p", { class: "readout" }, element("strong", {}, maps.length), " maps"),
        element("p", { class: "muted how" }, method.how),
      );
    }));
  }
}

export default component(Routes);
