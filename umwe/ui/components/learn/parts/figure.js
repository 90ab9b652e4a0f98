// What the lessons' figures share: a base class, a listed algorithm, and a few controls.

import { element } from "../../dom.js";

/** A lesson's figure. A subclass has `show(data)` for new data, and `draw()` for each change. */
export class Figure {
  constructor() {
    // Next is at the foot of a lesson, and the following one must be read from its head.
    document.querySelector("[data-testid=stMain]").scrollTo(0, 0);
  }

  /** The same data, as after a change of theme, leave the figure as the user has set it. */
  update(data) {
    const sent = JSON.stringify(data);
    if (sent !== this.sent) {
      [this.sent, this.data] = [sent, data];
      this.show(data);
    }
    this.draw();
  }
}

/** Lay out a picture with its controls, and a panel that explains it. */
export function pictureAndPanel(picture, panel) {
  return element(
    "div",
    { class: "figure" },
    element("section", { class: "main card" }, ...picture),
    element("section", { class: "panel card" }, ...panel),
  );
}

/** Make the numbered lines of an algorithm, each from its `text` and optional `formula`. */
export function algorithmLines(lines) {
  return lines.map(({ text, formula }) =>
    element("li", {}, text, formula ? element("code", {}, formula) : "")
  );
}

/** Light one of a list's lines, and no other. */
export function lightLine(list, lit) {
  [...list.children].forEach((line, index) => (line.ariaCurrent = index === lit ? "step" : null));
}

/** Make a slider with its label before it. The slider itself is the result's `control`. */
export function slider(label, attributes) {
  const input = element("input", { type: "range", ...attributes });
  return element("label", { class: "slider row" }, label, input);
}

/** Make a button for each label, of which one is pressed. `onchoose` gets the index of a click. */
export function choices(labels, pressed, onchoose) {
  const buttons = labels.map((label, index) => {
    const onclick = () => {
      buttons.forEach((button, other) => (button.ariaPressed = other === index));
      onchoose(index);
    };
    return element("button", { "aria-pressed": index === pressed, onclick }, label);
  });
  return buttons;
}

/** Make a legend's entry: a coloured dot, and what it stands for. */
export function legendEntry(colour, text) {
  const dot = element("span", { class: "dot", style: `--colour: ${colour}` });
  return element("span", {}, dot, " ", text);
}
