// Train's stage. The map's timeline also moves the phases, the curves and the watched words.

import { component, dot, element, word } from "../dom.js";
import { AnimatedMap } from "../map/animated_map.js";
import { between, Chart } from "./chart.js";

function stepItem({ title, sentence }, index) {
  const heading = element("strong", {}, element("span", { class: "number" }, index + 1), title);
  return element("li", {}, heading, element("span", { class: "sentence" }, sentence));
}

function watchedRow({ word: text, source, target, name, colour, translations, right }, frame) {
  const [mark, verdict] = { true: ["✓", "right"], false: ["✗", "wrong"] }[right[frame]] ?? ["", ""];
  return element(
    "li",
    { class: verdict },
    word(text, source),
    element("span", { class: "muted language" }, dot(colour), " in ", element("bdi", {}, name)),
    word(translations[frame], target, { class: "answer" }),
    element("span", mark ? { class: "mark", role: "img", "aria-label": verdict } : {}, mark),
  );
}

class Stage {
  constructor(root) {
    this.map = new AnimatedMap({ onmove: () => this.showMoment() });
    this.charts = [new Chart(), new Chart()];
    this.steps = element("ol", { class: "steps", "aria-label": "Phases of training" });
    this.bar = element("progress", { "aria-label": "Progress of training" });
    this.left = element("span", { class: "muted" });
    this.progress = element("div", { class: "progress row" }, this.bar, this.left);
    this.waiting = element("p", { class: "waiting muted" });
    this.words = element("ul");
    this.note = element("p", { class: "muted" });
    this.watched = element(
      "section",
      { class: "watched card" },
      element("h2", {}, "Nearest words"),
      this.note,
      this.words,
    );
    const picture = element("section", { class: "main card" }, this.progress);
    picture.append(this.waiting, this.map.element);
    const charts = this.charts.map((chart) => chart.element);
    const parts = [this.steps, picture, ...charts, this.watched];
    root.append(element("div", { class: "stage saved-whole" }, ...parts));
  }

  update(data) {
    this.data = data;
    this.frame = null;
    this.steps.replaceChildren(...data.steps.map(stepItem));
    this.progress.hidden = !data.progress.active;
    this.bar.value = data.progress.share;
    this.left.textContent = data.progress.left;
    this.note.textContent = data.note;
    this.waiting.textContent = data.waiting;
    this.waiting.hidden = Boolean(data.map);
    this.map.element.hidden = !data.map;
    this.watched.hidden = data.watched.length === 0 && !data.progress.active;
    this.charts.forEach((chart, index) => {
      chart.element.hidden = !data.charts[index];
      if (data.charts[index]) chart.update(data.charts[index]);
    });
    if (data.map) this.map.update(data.map);
    else this.map.player.seek(this.map.player.frame);
    this.showMoment();
  }

  /** Show everything as it was at the map's moment. At the last frame, show all there is. */
  showMoment() {
    const { data, map: { player } } = this;
    const following = data.progress.active && player.playing && !player.rewound;
    const latest = !data.map || following || player.position >= player.last;
    data.charts.forEach(({ cursor }, index) => {
      this.charts[index].moveTo(latest ? Infinity : between(cursor, player.position));
    });
    const seconds = latest ? Infinity : between(data.seconds, player.position);
    const begun = data.steps.map(({ start }) => start !== null && start <= seconds);
    const current = latest && data.progress.finished ? -1 : begun.lastIndexOf(true);
    [...this.steps.children].forEach((item, index) => {
      item.className = index === current ? "current" : begun[index] ? "done" : "";
      item.ariaCurrent = index === current ? "step" : null;
    });
    if (this.frame !== player.frame) {
      this.frame = player.frame;
      this.words.replaceChildren(...data.watched.map((row) => watchedRow(row, player.frame)));
    }
  }

  destroy() {
    this.map.destroy();
    for (const chart of this.charts) chart.resizes.disconnect();
  }
}

export default component(Stage);
