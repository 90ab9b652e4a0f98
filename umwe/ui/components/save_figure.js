// Buttons that save a Plotly figure as PNG or SVG, as the browser has it now, under a title.

import { component, element } from "./dom.js";

function save(key, title, format) {
  const chart = document.querySelector(`.st-key-${key} .js-plotly-plot`);
  if (!chart) return;
  // WebGL would be a bitmap inside the SVG.
  const data = chart.data.map((trace) =>
    trace.type === "scattergl" ? { ...trace, type: "scatter" } : trace
  );
  const layout = {
    ...chart.layout,
    title: { text: title, font: { size: 11 }, x: 0.01, y: 0.97 },
    margin: { ...chart.layout.margin, t: 70 },
    paper_bgcolor: getComputedStyle(document.querySelector(".stApp")).backgroundColor,
    sliders: [],
    updatemenus: [],
  };
  const size = { width: Math.max(chart.clientWidth, 800), height: chart.clientHeight + 60 };
  const file = { format, scale: format === "png" ? 2 : 1, filename: `umwe-${key}` };
  globalThis.Plotly.downloadImage({ data, layout }, { ...file, ...size });
}

export default component(
  class {
    constructor(root) {
      const button = (format) => {
        const onclick = () => save(this.data.chart, this.data.title, format);
        return element("button", { onclick }, `Save ${format.toUpperCase()}`);
      };
      root.append(element("div", { class: "row" }, button("png"), button("svg")));
    }

    update(data) {
      this.data = data;
    }
  },
);
