// A word's best translation, large, with how sure it is and any remarks on it.

import { component, element, word } from "../dom.js";

export default component(
  class {
    constructor(root) {
      this.box = element("div", { "aria-live": "polite" });
      root.append(this.box);
    }

    update({ language, word: text, note, doubtful, remarks }) {
      this.box.replaceChildren(
        element(
          "div",
          { class: doubtful ? "answer doubtful" : "answer" },
          word(text, language, { class: "word" }),
          element("span", { class: "note" }, note),
        ),
        element("p", { class: "muted" }, remarks.join(" ")),
      );
    }
  },
);
