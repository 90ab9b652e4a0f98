// Lesson 4: a hub, and the words that it draws. As its penalty rises, they turn to their own words.

import { component, element, shape, word } from "../dom.js";
import { choices, Figure, slider } from "./parts/figure.js";

// Where lines begin and end, in percent of the width. hub.css puts the words between them.
const [HUB_EDGE, WORD_LEFT, WORD_RIGHT, RIVAL_EDGE] = [12, 37, 62, 70];

class Hub extends Figure {
  constructor(root) {
    super();
    this.hubs = element("div", { class: "choices" });
    this.picture = element("div", { class: "picture" });
    this.slider = slider("Penalty: none", { min: 0, oninput: () => this.draw() });
    this.slider.append("full (CSLS)");
    this.scores = element("table");
    this.rule = element("p");
    this.note = element("p", { class: "note" });
    const controls = element("div", { class: "controls" }, this.slider);
    const title = element("h2", {}, "Score = cosine − penalty");
    root.append(this.pictureAndPanel(
      [this.hubs, this.picture, controls],
      [title, this.rule, this.scores, this.note],
    ));
  }

  show({ hubs, rule, note }) {
    this.hub = hubs[0];
    const choose = (index) => {
      this.hub = hubs[index];
      this.draw();
    };
    this.hubs.replaceChildren("Hub", ...choices(hubs.map((hub) => hub.word), 0, choose));
    Object.assign(this.slider.control, { max: this.hub.scores.length - 1, value: 0 });
    this.rule.textContent = rule;
    this.note.textContent = note;
  }

  draw() {
    const { hub, data: { source, target } } = this;
    const scores = hub.scores[this.slider.control.value];
    const drawn = scores.map(([toHub, toRival]) => toHub >= toRival);
    const count = drawn.filter(Boolean).length;
    const lines = shape("svg", { "aria-hidden": true });
    const words = hub.sources.flatMap((text, index) => {
      const y = `${100 * (index + 0.5) / hub.sources.length}%`;
      const ends = drawn[index]
        ? { class: "to-hub", x1: `${WORD_LEFT}%`, x2: `${HUB_EDGE}%`, y2: "50%" }
        : { class: "to-rival", x1: `${WORD_RIGHT}%`, x2: `${RIVAL_EDGE}%`, y2: y };
      lines.append(shape("line", { y1: y, ...ends }));
      const own = word(text, source.code, { class: "source", style: `top: ${y}` });
      if (hub.by_csls[index] === hub.word) return [own];
      const mark = !drawn[index] && hub.right[index][1] ? " ✓" : "";
      const kind = drawn[index] ? "rival" : "rival chosen";
      return [
        own,
        word(hub.by_csls[index] + mark, target.code, { class: kind, style: `top: ${y}` }),
      ];
    });
    const disc = element(
      "div",
      { class: "hub", style: `--share: ${count / drawn.length}` },
      word(hub.word, target.code),
      element("small", {}, `wins ${count} of ${drawn.length}`),
    );
    this.picture.style = `--source: ${source.colour}; --target: ${target.colour}`;
    this.picture.replaceChildren(lines, disc, ...words);
    this.drawScores(scores, drawn);
  }

  drawScores(scores, drawn) {
    const { hub } = this;
    const row = (tag, ...cells) =>
      element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
    const score = (text, wins) => element(wins ? "strong" : "span", {}, text);
    const rows = scores.map(([toHub, toRival], index) => {
      const rival = hub.by_csls[index] === hub.word
        ? ""
        : `${toRival.toFixed(3)} ${hub.by_csls[index]}`;
      const cells = [score(toHub.toFixed(3), drawn[index]), score(rival, !drawn[index])];
      return row("td", hub.sources[index], ...cells);
    });
    this.scores.replaceChildren(row("th", "Word", `Score of ${hub.word}`, "Its rival"), ...rows);
  }
}

export default component(Hub);
