// The replay on the Space page: the map, a caption for the phase, and curves under a cursor.

import { component, element } from "../dom.js";
import { AnimatedMap } from "../map/animated_map.js";
import { between, Chart } from "../train/chart.js";

class Replay {
  constructor(root) {
    this.map = new AnimatedMap({ onmove: () => this.showMoment() });
    this.charts = [new Chart(), new Chart()];
    [this.phase, this.sentence] = [element("h2"), element("p")];
    this.how = element("p", { class: "how muted" });
    const caption = element(
      "section",
      { class: "phase card", "aria-live": "polite" },
      this.phase,
      this.sentence,
    );
    const picture = element("section", { class: "main card" }, this.map.element, this.how);
    const charts = this.charts.map((chart) => chart.element);
    root.append(element("div", { class: "replay saved-whole" }, picture, caption, ...charts));
  }

  update(data) {
    this.data = data;
    this.how.textContent = data.how;
    this.charts.forEach((chart, index) => {
      chart.element.hidden = !data.charts[index];
      if (data.charts[index]) chart.update(data.charts[index]);
    });
    this.map.update(data.map);
    this.showMoment();
  }

  showMoment() {
    const { position, frame } = this.map.player;
    this.data.charts.forEach(({ cursor }, index) => {
      this.charts[index].moveTo(between(cursor, position));
    });
    const [title, sentence] = this.data.phases[frame];
    if (this.sentence.textContent === sentence) return;
    [this.phase.textContent, this.sentence.textContent] = [title, sentence];
  }

  destroy() {
    this.map.destroy();
    for (const chart of this.charts) chart.resizes.disconnect();
  }
}

export default component(Replay);
