// The panel's list of a word's translations: a row for each language, and a column for each run.

import { component, dot, element, word } from "../dom.js";

const MARKS = { right: "✓", wrong: "✗" };

function cell(language, { text, verdict, doubtful }, differs) {
  const kinds = [doubtful && "doubtful", differs && "differs"].filter(Boolean).join(" ");
  const mark = element(
    "span",
    { class: verdict, role: "img", "aria-label": verdict },
    MARKS[verdict],
  );
  return element("td", { class: kinds }, word(text, language), ...(verdict ? [" ", mark] : []));
}

function row({ language, name, colour, cells }) {
  const differs = new Set(cells.map(({ text }) => text)).size > 1;
  const label = element(
    "bdi",
    { title: name },
    cells.length > 1 && language.length < 4 ? language : name,
  );
  return element(
    "tr",
    { "data-language": language },
    element("th", { scope: "row", class: "muted" }, dot(colour), " ", label),
    ...cells.map((each) => cell(language, each, differs)),
  );
}

export default component(
  class {
    constructor(root) {
      this.table = element("table", { "aria-label": "Translations", "aria-live": "polite" });
      root.append(this.table);
    }

    update({ runs, rows }) {
      const headings = runs.map((name) => element("th", { scope: "col", class: "muted" }, name));
      const head = runs.length > 1 ? [element("tr", {}, element("td"), ...headings)] : [];
      this.table.classList.toggle("compared", runs.length > 1);
      this.table.replaceChildren(...head, ...rows.map(row));
    }
  },
);
