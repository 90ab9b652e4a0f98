// The atlas: one map or two linked ones, with a search box, a legend and tools over them.
// It sends "chose" with a word, a text to find, a region, or the points inside a lasso.

import { component, element, legendEntry, toolButton } from "../dom.js";
import { saveSnapshot } from "../snapshot.js";
import { css, RIGHT, WRONG } from "./layer.js";
import { Pane } from "./pane.js";
import { Search } from "./search.js";
import { get, listen } from "./store.js";
import { Words } from "./words.js";

const FOLLOW_AFTER_MS = 200;
const LEGEND_TITLES = { topics: "Read it in", languages: "Show only" };

/** Return bounds that hold all of these with room for labels, or null if there are none. */
function union(bounds) {
  if (bounds.length === 0) return null;
  const edge = (side, extreme) => extreme(...bounds.map((each) => each[side]));
  return {
    left: edge("left", Math.min) - 0.02,
    right: edge("right", Math.max) + 0.02,
    bottom: edge("bottom", Math.min) - 0.02,
    top: edge("top", Math.max) + 0.02,
  };
}

class Atlas {
  constructor(root, streamlit) {
    this.send = (choice) => streamlit.setTriggerValue("chose", choice);
    Object.assign(this, { panes: [], languageBy: {}, flight: "", leader: null });
    this.search = new Search({
      onpick: (point) => {
        const pane = this.lead(this.searched);
        pane.flyTo(pane.boundsOf([pane.drawnFor(point)]));
        this.pick(this.search.words, point, true);
      },
      onfind: (text) => this.send({ text }),
    });
    const camera = () => this.lead(this.leader ?? this.searched).camera;
    this.lassoButton = toolButton("Lasso some words", "◌", () => this.setLassoing(!this.lassoing));
    const tools = element(
      "div",
      { class: "tools" },
      toolButton("Zoom in", "+", () => camera().zoomBy(1.8)),
      toolButton("Zoom out", "−", () => camera().zoomBy(1 / 1.8)),
      toolButton("Show everything", "⤢", () => camera().flyTo(null)),
      this.lassoButton,
      toolButton(
        "Save this view as PNG",
        "↓",
        () => saveSnapshot(this.maps, "umwe-atlas.png", this.data.about),
      ),
    );
    this.legend = element("div", { class: "legend" });
    this.controls = [this.search.input, tools];
    this.maps = element("div", { class: "maps" });
    this.element = element(
      "div",
      { class: "atlas card" },
      this.search.element,
      this.maps,
      tools,
      this.legend,
    );
    root.append(this.element);
    this.setLassoing(false);
    this.stopListening = listen(() => this.refresh());
    document.fonts.ready.then(() => this.panes.forEach((pane) => pane.redraw()));
  }

  update(data) {
    this.data = data;
    while (this.panes.length > data.panes.length) {
      const pane = this.panes.pop();
      pane.destroy();
      pane.element.remove();
      this.leader = null;
    }
    while (this.panes.length < data.panes.length) this.addPane();
    this.refresh();
  }

  destroy() {
    this.stopListening();
    clearTimeout(this.following);
    for (const pane of this.panes) pane.destroy();
  }

  addPane() {
    const pane = new Pane(this);
    for (const type of ["pointerdown", "wheel", "keydown"]) {
      pane.element.addEventListener(type, () => this.lead(pane), { capture: true, passive: true });
    }
    this.panes.push(pane);
    this.maps.append(pane.element);
  }

  /** The pane of the chosen run, whose words the search box suggests. */
  get searched() {
    return this.panes[this.data.main];
  }

  /** Draw with what has arrived so far. The words and the marks come by carriers of their own. */
  refresh() {
    const sent = (id) => [get("words-0"), get("words-1")].find((words) => words?.id === id);
    if (!this.data?.panes.every(({ id }) => sent(id))) return;
    const marks = get("marks");
    this.data.panes.forEach((data, index) => {
      const pane = this.panes[index];
      const words = this.panes.find((each) => each.words?.id === data.id)?.words;
      pane.show(words ?? new Words(sent(data.id)), data, this.languageBy[data.mode]);
      pane.marks = marks?.byAtlas[data.id] ?? [];
    });
    if (this.search.words !== this.searched.words) this.search.list([]);
    this.search.words = this.searched.words;
    this.showLegend();
    if (this.data.flight !== this.flight && marks?.flight === this.data.flight) {
      this.flight = this.data.flight;
      this.flyToChoice();
    } else if (this.data.sharedMap) {
      this.moved(this.lead(this.leader ?? this.searched));
    }
  }

  /** Fly each pane to what is chosen. On a shared map they fly together, to hold both places. */
  flyToChoice() {
    const wanted = this.panes.map((pane) => pane.boundsOf(pane.chosenPoints()));
    if (this.data.sharedMap) return this.lead(this.searched).flyTo(union(wanted.filter(Boolean)));
    this.leader = null;
    this.panes.forEach((pane, index) => pane.flyTo(wanted[index]));
  }

  showLegend() {
    const { words, layer: { mode }, reading } = this.searched;
    const chosen = mode === "topics" ? words.groups[reading].code : this.languageBy[mode];
    const key = [words.id, mode].join();
    if (key !== this.legendKey) {
      this.legendKey = key;
      const hint = "Scroll to zoom, Shift-drag to lasso.";
      this.legend.replaceChildren(
        ...this.legendEntries(words, mode),
        element("span", { class: "hint muted" }, hint),
      );
    }
    for (const button of this.legend.querySelectorAll("button")) {
      button.ariaPressed = String(button.value === chosen);
    }
  }

  legendEntries(words, mode) {
    if (mode === "errors") {
      return [
        legendEntry(css(RIGHT), "usually translated right"),
        legendEntry(css(WRONG), "usually wrong"),
        element(
          "span",
          { class: "muted" },
          "A region's figure is its share of wrong translations.",
        ),
      ];
    }
    const toggle = (code) => {
      this.languageBy[mode] = mode === "languages" && this.languageBy[mode] === code ? null : code;
      this.refresh();
    };
    const buttons = words.groups.filter(({ joined }) => joined || mode === "languages").map(
      ({ code, name, colour }) =>
        legendEntry(colour, name, "button", { value: code, onclick: () => toggle(code) }),
    );
    return [element("span", { class: "muted" }, LEGEND_TITLES[mode]), ...buttons];
  }

  /** Make a pane the one that the other follows, and return it. */
  lead(pane) {
    this.leader = pane;
    return pane;
  }

  /** Keep the other pane on the same spot of a shared map, or else on the same words. */
  moved(pane) {
    const other = this.panes.find((each) => each !== pane);
    if (pane !== this.leader || !other?.words) return;
    if (this.data.sharedMap) return other.camera.choose(pane.camera.chosen);
    clearTimeout(this.following);
    this.following = setTimeout(() => {
      if (pane !== this.leader || !this.panes.includes(other)) return;
      if (!pane.camera.chosen) return other.camera.flyTo(null);
      // Of one language only, since the others may lie on islands far apart.
      const group = pane.words.groupOf[pane.visible[0]];
      const points = pane.visible.filter((point) => pane.words.groupOf[point] === group);
      const same = points.map((point) => other.words.counterpart(pane.words, point));
      other.flyTo(other.boundsOf(same.filter((point) => point >= 0), 0.15));
    }, FOLLOW_AFTER_MS);
  }

  pick(words, point, fly = false) {
    const language = words.groups[words.groupOf[point]].code;
    this.send({ word: words.texts[point], language, fly });
  }

  select(pane, points) {
    this.setLassoing(false);
    this.send({ atlas: pane.words.id, points });
  }

  chooseRegion(pane, region) {
    this.send({ atlas: pane.words.id, region });
  }

  setLassoing(on) {
    this.lassoing = on;
    this.lassoButton.ariaPressed = String(on);
    this.maps.classList.toggle("lassoing", on);
  }
}

export default component(Atlas);
