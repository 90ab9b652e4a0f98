// Lesson 7: axes that English and Chinese share. The chosen one shows its strongest words in both.

import { component, element, legendEntry, word } from "../dom.js";
import { algorithmLines, choices, Figure } from "./parts/figure.js";

class Axes extends Figure {
  constructor(root) {
    super();
    this.axes = element("div", { class: "choices axes", role: "group", "aria-label": "Axes" });
    this.sides = element("div", { class: "sides" });
    this.check = element("p", { class: "check muted" });
    this.lines = element("ol", { class: "algorithm" });
    this.note = element("p", { class: "note" });
    const title = element("h2", {}, "Axis matching");
    root.append(
      this.pictureAndPanel([this.axes, this.sides, this.check], [title, this.lines, this.note]),
    );
  }

  show({ axes, lines, note }) {
    this.axis = axes[0];
    const choose = (index) => {
      this.axis = axes[index];
      this.draw();
    };
    this.axes.replaceChildren(...choices(axes.map((axis) => axis.english[0]), 0, choose));
    this.lines.replaceChildren(...algorithmLines(lines));
    this.note.textContent = note;
  }

  draw() {
    const { axis, data: { source, target, strong } } = this;
    const side = ({ name, colour }, rows) =>
      element(
        "div",
        { style: `--colour: ${colour}` },
        element("h2", {}, legendEntry(colour, `${name} axis`)),
        element("ol", {}, ...rows.map((row) => element("li", {}, ...row))),
      );
    const english = axis.english.map((text) => [word(text, source.code)]);
    const chinese = axis.chinese.map((text, index) => [
      word(text, target.code),
      element("span", { class: "gloss muted" }, axis.glosses[index]),
    ]);
    this.sides.replaceChildren(side(source, english), side(target, chinese));
    const count = axis.confirmed.filter(Boolean).length;
    this.check.textContent = count
      ? `The English axis’s ${strong} strongest words include ${count} of these meanings.`
      : "None of these meanings is strong on the English axis, so this match may be wrong.";
  }
}

export default component(Axes);
