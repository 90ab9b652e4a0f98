// A word and its translations, one language to a row, large enough for the back of a room.

import { component, dot, element, word } from "../dom.js";

function row({ language, name, colour, word: text, note, doubtful }) {
  return element(
    "li",
    { "data-language": language, class: doubtful ? "doubtful" : "" },
    dot(colour),
    element("bdi", { class: "name muted" }, name),
    word(text, language, { class: "word" }),
    element("span", { class: "note muted" }, note),
  );
}

export default component(
  class {
    constructor(root) {
      this.list = element("ul", { "aria-label": "Translations", "aria-live": "polite" });
      root.append(this.list);
    }

    update({ rows }) {
      this.list.style.setProperty("--rows", rows.length);
      this.list.replaceChildren(...rows.map(row));
    }
  },
);
