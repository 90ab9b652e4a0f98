// What the lessons' figures share: a base class, a listed algorithm, and a few controls.

import { element } from "../../dom.js";
import { saveSnapshot } from "../../snapshot.js";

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

  /** Lay out a picture with its controls, and a panel that explains it. */
  pictureAndPanel(picture, panel) {
    const figure = element(
      "div",
      { class: "figure" },
      element("section", { class: "main card" }, ...picture),
      element("section", { class: "panel card" }, ...panel),
    );
    figure.lastChild.append(this.saveButton(figure));
    return figure;
  }

  /** Make the button that saves a figure as it stands, with the lesson's title beneath it. */
  saveButton(figure) {
    const onclick = () => saveSnapshot(figure, "umwe-lesson.png", [this.data.about]);
    return element("button", { class: "save", title: "Save this view as PNG", onclick }, "↓ Save");
  }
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
