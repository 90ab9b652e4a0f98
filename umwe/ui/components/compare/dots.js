// A dot plot: a row for each run, with its accuracy and interval, its maps and its training time.

import { component, element } from "../dom.js";

function cell(kind, ...children) {
  return element("div", { class: kind, role: "cell" }, ...children);
}

function mark(kind, style, ...children) {
  return element("span", { class: kind, style }, ...children);
}

function row(entry, place, ticks, reference) {
  const bar = entry.low === null ? [] : [
    mark("bar", `left: ${place(entry.low)}%; right: ${100 - place(entry.high)}%`),
  ];
  return element(
    "div",
    { class: "entry", role: "row", style: `--colour: ${entry.colour}`, "data-entry": entry.entry },
    cell(
      "name",
      element("b", { title: entry.entry }, entry.title),
      element("span", { class: entry.failed ? "failed" : "muted" }, entry.hint),
    ),
    cell(
      "track",
      ...ticks.map((tick) => mark("rule", `left: ${place(tick)}%`)),
      mark("rule reference", `left: ${place(reference)}%`),
      ...bar,
      mark("dot", `left: ${place(entry.p1)}%`),
    ),
    cell("value", entry.value),
    cell("cost maps", entry.maps),
    cell("cost time", entry.time),
  );
}

export default component(
  class {
    constructor(root) {
      this.plot = element("div", { class: "plot", role: "table", "aria-label": "Accuracy by run" });
      root.append(this.plot);
    }

    update({ rows, ticks }) {
      const place = (value) =>
        Math.min(100, Math.max(0, (100 * (value - ticks[0])) / (ticks.at(-1) - ticks[0])));
      const labels = ticks.map((tick) => mark("tick muted", `left: ${place(tick)}%`, `${tick}%`));
      this.plot.replaceChildren(
        ...rows.map((entry) => row(entry, place, ticks, rows[0].p1)),
        element("div", { class: "axis", "aria-hidden": "true" }, ...labels),
      );
    }
  },
);
