// Lesson 3: rounds of refinement. Some words' translations turn right while the bars grow.

import { component, element, legendEntry, word } from "../dom.js";
import { Player } from "../map/player.js";
import { algorithmLines, choices, Figure } from "./parts/figure.js";

class Refinement extends Figure {
  constructor(root) {
    super();
    this.player = new Player(() => this.draw());
    this.starts = element("div", { class: "choices" });
    this.bars = element("div", { class: "bars", role: "img" });
    this.words = element("ul", { class: "words" });
    this.lines = element("ol", { class: "algorithm" });
    this.readout = element("p", { class: "readout" });
    this.note = element("p", { class: "note" });
    const legend = element(
      "div",
      { class: "legend muted" },
      legendEntry("var(--umwe-good)", "pairs that the dictionary confirms"),
      legendEntry("var(--other-pairs)", "other pairs"),
    );
    const title = element("h2", {}, "Algorithm 2, refinement. Repeat:");
    root.append(this.pictureAndPanel(
      [this.starts, this.words, this.bars, legend, this.player.element],
      [title, this.lines, this.readout, this.note],
    ));
  }

  show({ courses, first, lines, captions, note }) {
    this.course = courses[first];
    const labels = courses.map(({ pairs }) => `${pairs[0]} pairs`);
    const start = (index) => {
      this.course = courses[index];
      this.player.seek(0);
      this.player.play();
    };
    this.starts.replaceChildren("Start from", ...choices(labels, first, start));
    this.lines.replaceChildren(...algorithmLines(lines));
    this.note.textContent = note;
    this.player.setFrames(captions, false);
    this.player.seek(0);
  }

  draw() {
    if (!this.data) return;
    const { course, player: { frame }, data: { watched, source, target, courses } } = this;
    if (course === this.drawn?.course && frame === this.drawn.frame) return;
    this.drawn = { course, frame };
    const round = frame + 1; // The first bar is the start, before any round.
    const most = Math.max(...courses.flatMap(({ pairs }) => pairs));
    const part = (kind, count) =>
      element("span", { class: kind, style: `height: ${82 * count / most}%` });
    this.bars.replaceChildren(...course.pairs.map((pairs, index) => {
      const confirmed = course.confirmed[index];
      if (index > round) return element("div");
      const total = pairs.toLocaleString("en");
      return element(
        "div",
        {},
        total,
        part("other", pairs - confirmed),
        part("confirmed", confirmed),
      );
    }));
    this.bars.ariaLabel = `Pairs at the start and after each round: ${
      course.pairs.slice(0, round + 1)
    }`;
    this.words.replaceChildren(...watched.map((text, index) => {
      const right = course.right[frame][index];
      const answer = word(course.nearest[frame][index], target.code, { class: "answer" });
      const kind = right ? { class: "right" } : {};
      return element("li", kind, word(text, source.code), " → ", answer, right ? " ✓" : "");
    }));
    const [pairs, confirmed] = [course.pairs[round], course.confirmed[round]].map((count) =>
      element("strong", {}, count.toLocaleString("en"))
    );
    this.readout.replaceChildren(
      `Round ${round} finds `,
      pairs,
      " pairs, ",
      confirmed,
      " confirmed.",
    );
  }

  destroy() {
    this.player.stop();
  }
}

export default component(Refinement);
