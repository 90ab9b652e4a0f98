// The search box over the atlas, which suggests words of every language as one types.

import { dot, element, word } from "../dom.js";

const LONGEST = 20_000;

export class Search {
  /** `onpick(point)` gets a word of the map, and `onfind(text)` any other text or a list. */
  constructor({ onpick, onfind }) {
    Object.assign(this, { onpick, onfind, points: [], active: -1, words: null });
    this.input = element("input", {
      type: "search",
      role: "combobox",
      placeholder: "Find a word in any language",
      maxlength: LONGEST,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      dir: "auto",
      "aria-label": "Find a word",
      "aria-controls": "suggestions",
      "aria-autocomplete": "list",
      oninput: () => this.suggest(),
      onblur: () => this.list([]),
      onkeydown: (event) => this.press(event),
      onpaste: (event) => this.pasteList(event),
    });
    this.options = element("ul", {
      id: "suggestions",
      role: "listbox",
      class: "card",
      "aria-label": "Words",
    });
    this.element = element("div", { class: "search" }, this.input, this.options);
    this.list([]);
  }

  suggest() {
    const typed = this.input.value.trim();
    const { points = [], found } = typed && this.words ? this.words.suggest(typed) : {};
    this.list(points, found ? 0 : -1);
  }

  list(points, active = -1) {
    Object.assign(this, { points, active });
    this.options.replaceChildren(...points.map((point, index) => this.option(point, index)));
    this.options.hidden = points.length === 0;
    this.input.ariaExpanded = String(points.length > 0);
    if (active < 0) this.input.removeAttribute("aria-activedescendant");
    else this.input.setAttribute("aria-activedescendant", `suggestion-${active}`);
  }

  option(point, index) {
    const { code, name, colour } = this.words.groups[this.words.groupOf[point]];
    const onpointerdown = (event) => {
      event.preventDefault(); // The box would lose its focus, and the list close, before a click.
      this.choose(point);
    };
    return element(
      "li",
      {
        id: `suggestion-${index}`,
        role: "option",
        class: "row",
        "aria-selected": index === this.active,
        onpointerdown,
      },
      dot(colour),
      word(this.words.texts[point], code),
      element("bdi", { class: "muted" }, name),
    );
  }

  press(event) {
    event.stopPropagation(); // Streamlit cannot see that this is a text box, and has shortcuts.
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && this.points.length) {
      event.preventDefault();
      this.list(
        this.points,
        (Math.max(this.active + step, -1) + this.points.length) % this.points.length,
      );
    } else if (event.key === "Enter" && this.active >= 0) {
      this.choose(this.points[this.active]);
    } else if (event.key === "Enter" && this.input.value.trim()) {
      this.list([]);
      this.onfind(this.input.value);
    } else if (event.key === "Escape") {
      this.list([]);
    }
  }

  choose(point) {
    this.input.value = this.words.texts[point];
    this.list([]);
    this.onpick(point);
  }

  /** Keep a pasted column's words apart, which a box of one line would run together. */
  pasteList(event) {
    const lines = event.clipboardData.getData("text").trim().split(/[\r\n]+/);
    if (lines.length < 2) return;
    event.preventDefault();
    this.input.setRangeText(
      lines.join(", "),
      this.input.selectionStart,
      this.input.selectionEnd,
      "end",
    );
  }
}
