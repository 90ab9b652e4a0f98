// Buttons that save the Plotly figure beside them as PDF, SVG or PNG, at the size that it has.

import { component, element } from "./dom.js";

const PNG_SCALE = 600 / 96; // 600 dots an inch.
const SVG_PREFIX = "data:image/svg+xml,";

export default component(
  class {
    constructor(root, streamlit) {
      this.streamlit = streamlit;
      const button = (format) =>
        element("button", { onclick: () => this.save(format) }, `Save ${format.toUpperCase()}`);
      root.append(element("div", { class: "row" }, ...["pdf", "svg", "png"].map(button)));
    }

    update(data) {
      this.data = data;
    }

    /** Draw the figure, and hand it to Python, which adds its description and sends the file. */
    async save(format) {
      const selector = `.st-key-${this.data.chart} .js-plotly-plot`;
      while (!document.querySelector(selector)?.data) await new Promise(requestAnimationFrame);
      const { data, layout } = document.querySelector(selector);
      const { width, height } = this.data;
      const options = format === "png" ? { format, scale: PNG_SCALE } : { format: "svg" };
      const url = await globalThis.Plotly.toImage({ data, layout }, { ...options, width, height });
      const image = format === "png"
        ? url.split(",")[1]
        : decodeURIComponent(url.slice(SVG_PREFIX.length));
      this.streamlit.setTriggerValue("drawn", { format, image });
    }
  },
);
