// Lesson 6: two runs' losses. Only a vote for one of them brings out their words and verdicts.

import { component, element } from "../dom.js";
import { AnimatedMap } from "../map/animated_map.js";
import { Player } from "../map/player.js";
import { between, Chart } from "../train/chart.js";
import { Figure } from "./parts/figure.js";

const PLAYING_MS = 7000;

class Vote extends Figure {
  constructor(root) {
    super();
    this.player = new Player(() => this.draw(), PLAYING_MS);
    this.result = element("p", { class: "result", "aria-live": "polite" });
    this.runs = element("div", { class: "runs" });
    this.panels = [];
    const controls = element("div", { class: "controls" }, this.result, this.player.element);
    this.element = element("div", { class: "vote" }, controls, this.runs);
    controls.append(this.saveButton(this.element));
    root.append(this.element);
  }

  show({ runs, captions }) {
    this.destroy();
    this.panels = runs.map((run) => {
      const chart = new Chart();
      chart.update(run.losses);
      const onclick = () => this.reveal(run);
      const answer = element("button", { class: "action", onclick }, `Vote for ${run.name}`);
      const card = element("div", { class: "run card" }, chart.element, answer);
      return { run, chart, answer, card };
    });
    this.runs.replaceChildren(...this.panels.map(({ card }) => card));
    this.element.classList.remove("revealed");
    this.result.textContent = "One of these runs can translate. Which?";
    this.player.setFrames(captions, false);
    this.player.seek(this.player.last);
  }

  reveal(chosen) {
    this.element.classList.add("revealed");
    this.result.textContent = chosen.aligned
      ? `Yes, ${chosen.name}. But did the losses tell you?`
      : `No: ${chosen.name} failed. Its losses gave no warning.`;
    for (const panel of this.panels) {
      const { run } = panel;
      panel.map = new AnimatedMap();
      const verdict = element(
        "p",
        { class: run.aligned ? "verdict good" : "verdict bad" },
        run.verdict,
      );
      panel.answer.replaceWith(panel.map.element, verdict);
      panel.map.update(run.map);
    }
    this.player.seek(this.player.last);
  }

  draw() {
    const { position, last } = this.player;
    for (const { run, chart, map } of this.panels) {
      chart.moveTo(position >= last ? Infinity : between(run.losses.cursor, position));
      map?.player.seek(between(run.moments, position));
    }
  }

  destroy() {
    this.player.stop();
    for (const { chart, map } of this.panels) {
      chart.resizes.disconnect();
      map?.destroy();
    }
  }
}

export default component(Vote);
