// A matrix of language pairs, whose cells are buttons. A clear difference has its winner's colour.

import { component, element } from "../dom.js";

const STRONGEST_TINT = 55; // In percent. The text must stay readable on it.

export default component(
  class {
    constructor(root, streamlit) {
      this.streamlit = streamlit;
      this.grid = element("div", { class: "grid", role: "group", "aria-label": "Language pairs" });
      root.append(this.grid);
    }

    update({ languages, cells, chosen }) {
      const drawn = JSON.stringify(cells);
      if (drawn !== this.drawn) this.draw(languages, cells); // Or the focus would be lost.
      this.drawn = drawn;
      this.mark(chosen);
    }

    draw(languages, cells) {
      const line = (language) => languages.indexOf(language) + 2;
      const label = (text, area) =>
        element("span", { class: "muted", style: `grid-area: ${area}` }, text);
      const button = ({ pair, source, target, text, about, colour, strength }) =>
        element("button", {
          "data-pair": pair,
          "aria-label": about,
          title: about,
          class: strength ? "clear" : "",
          style: `grid-area: ${line(source)} / ${line(target)};` +
            `--tint: ${colour} ${STRONGEST_TINT * (0.25 + 0.75 * strength)}%`,
          onclick: () => {
            this.mark(pair);
            this.streamlit.setTriggerValue("picked", pair);
          },
        }, text);
      this.grid.style.setProperty("--languages", languages.length);
      this.grid.replaceChildren(
        ...languages.map((language) => label(`to ${language}`, `1 / ${line(language)}`)),
        ...languages.map((language) => label(language, `${line(language)} / 1`)),
        ...cells.map(button),
      );
    }

    mark(pair) {
      for (const button of this.grid.querySelectorAll("button")) {
        button.setAttribute("aria-pressed", button.dataset.pair === pair);
      }
    }
  },
);
