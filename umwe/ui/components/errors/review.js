// The review desk: a bar of causes, a list of translations, and a card for the highlighted one.
//
// A decision is drawn at once, and Python hears of it through the outbox.

import { component, dot, element, word } from "../dom.js";
import { Card } from "./card.js";
import { Outbox } from "./outbox.js";

const MARKS = { right: "✓ right", wrong: "✗ wrong", fixed: "✎ fixed" };

class Desk {
  constructor(root, streamlit) {
    this.send = (name, value) => streamlit.setTriggerValue(name, value);
    this.outbox = new Outbox(
      (message) => this.send("changes", message),
      () => this.desk.isConnected,
    );
    this.history = [];
    this.card = new Card({
      decide: (verdict, correction) => this.decide(verdict, correction),
      annotate: (item, fields) => this.change(item, fields),
      undo: () => this.undo(),
      move: (step) => this.move(step),
    });
    this.causes = element("div", { class: "causes", role: "group", "aria-label": "Likely causes" });
    this.list = element("ul", { role: "listbox", tabindex: 0, "aria-label": "Translations" });
    this.more = element("button", { class: "more", onclick: () => this.askForMore() });
    this.desk = element(
      "div",
      { class: "desk" },
      element("div", { class: "card list" }, this.list, this.more),
      this.card.element,
    );
    root.append(this.causes, this.desk);
    // The desk listens until it finds that it has left the page.
    this.onKey = (event) => {
      if (this.desk.isConnected) this.press(event);
      else document.removeEventListener("keydown", this.onKey);
    };
  }

  update(data) {
    document.addEventListener("keydown", this.onKey);
    this.outbox.acknowledge(data.saved);
    this.data = data;
    // What Python has not yet saved must not be drawn over by what it had before.
    this.items = data.items.map((item) => ({ ...item, ...this.outbox.unsaved(item) }));
    const listed = this.items.some((item) => item.word === this.open);
    if (data.listing !== this.listing || !listed) {
      const linked = this.items.find((item) => item.word === (data.open || data.example));
      this.example = linked?.word === data.example ? data.example : null;
      this.open = (linked ?? this.items.find((item) => !item.verdict) ?? this.items[0])?.word;
    } else if (this.waitingForMore && this.place + 1 < this.items.length) {
      this.open = this.items[this.place + 1].word;
      this.waitingForMore = false;
    }
    this.listing = data.listing;
    this.drawCauses();
    this.draw();
  }

  get place() {
    return this.items.findIndex((item) => item.word === this.open);
  }

  /** Act on a key, unless it is meant for a text box, a menu or the browser. */
  press(event) {
    const typing = event.composedPath()[0].closest?.("input, textarea, select, [role=dialog]");
    if (typing || event.ctrlKey || event.metaKey || event.altKey || this.place < 0) return;
    const moves = { arrowdown: 1, j: 1, arrowup: -1, k: -1 };
    const actions = {
      w: () => this.decide("wrong"),
      r: () => this.decide("right"),
      f: () => this.card.beginFix(),
      n: () => this.card.beginNote(),
      u: () => this.undo(),
    };
    const key = event.key.toLowerCase();
    if (!(key in moves || key in actions)) return;
    event.preventDefault();
    if (key in moves) this.move(moves[key]);
    else if (!event.repeat) actions[key](); // A key that is held down must not decide the rest.
  }

  decide(verdict, correction = "") {
    const item = this.items[this.place];
    this.history.push({ ...item });
    this.change(item, { verdict, correction });
    // The estimate needs the list from its top, so that is where the opening example leads.
    const first = this.items.find((other) => !other.verdict);
    if (item.word === this.example && first) this.show(first.word);
    else this.move(this.isJudgedExample(this.items[this.place + 1]) ? 2 : 1);
  }

  isJudgedExample(item) {
    return item?.word === this.example && Boolean(item.verdict);
  }

  undo() {
    const before = this.history.pop();
    if (!before) return;
    this.change(before, { verdict: before.verdict, correction: before.correction });
    if (this.items.some((item) => item.word === before.word)) this.open = before.word;
    this.waitingForMore = false;
    this.draw();
  }

  change(item, fields) {
    Object.assign(this.items.find((other) => other.word === item.word) ?? {}, fields);
    this.outbox.add(item, fields);
  }

  move(step) {
    const next = this.items[this.place + step];
    this.waitingForMore = !next && step > 0 && this.items.length < this.data.total;
    if (this.waitingForMore) this.askForMore();
    this.show(next?.word ?? this.open);
  }

  show(name) {
    this.card.finishTyping();
    this.open = name;
    this.draw();
  }

  askForMore() {
    this.send("more", this.items.length);
  }

  draw() {
    const { items, data, place } = this;
    this.desk.hidden = place < 0;
    if (place < 0) return;
    const moved = this.list.getAttribute("aria-activedescendant") !== `row-${place}`;
    this.list.replaceChildren(...items.map((item, index) => this.row(item, index)));
    this.list.setAttribute("aria-activedescendant", `row-${place}`);
    if (moved) scrollWithin(this.list.parentElement, this.list.children[place]);
    this.more.hidden = items.length >= data.total;
    this.more.textContent = `Show more (${(data.total - items.length).toLocaleString("en")} left)`;
    const opening = this.open === data.example ? "An example: " : "";
    this.card.show(items[place], data, {
      position: `${opening}${place + 1} of ${data.total.toLocaleString("en")} ${data.listing}`,
      decided: items.filter((item) => item.verdict).length,
      saving: this.outbox.waiting,
      canUndo: this.history.length > 0,
    });
  }

  row(item, index) {
    const { source, target, causes } = this.data;
    const state = item.correction ? "fixed" : item.verdict;
    const colour = causes.find((cause) => cause.label === item.cause)?.colour ?? "transparent";
    const status = state ? [MARKS[state]] : [
      item.cause ?? "",
      dot(colour),
    ];
    return element(
      "li",
      {
        id: `row-${index}`,
        role: "option",
        "aria-selected": item.word === this.open,
        onclick: () => this.show(item.word),
      },
      word(item.shown, source),
      element("span", {}, "→ ", word(item.correction || item.predicted.shown, target)),
      element("span", { class: `status ${state || "muted"}` }, ...status),
    );
  }

  /** Draw the causes as one bar, whose parts filter the list. */
  drawCauses() {
    const { causes, cause: chosen } = this.data;
    const drawn = JSON.stringify([causes, chosen]);
    if (drawn === this.drawnCauses) return; // Drawing it again would take the keyboard's focus.
    this.drawnCauses = drawn;
    this.causes.hidden = !causes.length;
    const shared = ({ name, label, colour, count }) => ({
      style: `--colour: ${colour}; --count: ${count}`,
      class: chosen && name !== chosen ? "unchosen" : "",
      title: `${label}: ${count} errors. Click to list only these.`,
      onclick: () => this.send("cause", name),
    });
    const key = (cause) =>
      element(
        "button",
        { ...shared(cause), "aria-pressed": cause.name === chosen },
        element("span", { class: "dot" }),
        element("b", {}, ` ${cause.share}`),
        ` ${cause.label}`,
      );
    this.causes.replaceChildren(
      element("div", { class: "bar" }, ...causes.map((cause) => element("span", shared(cause)))),
      element("div", { class: "legend" }, ...causes.map(key)),
    );
  }
}

/** Keep a row and its neighbours in view within the list, without scrolling the page. */
function scrollWithin(box, row) {
  const top = row.offsetTop - row.offsetHeight;
  const bottom = row.offsetTop + 2.5 * row.offsetHeight - box.clientHeight;
  box.scrollTop = Math.min(Math.max(box.scrollTop, bottom), top);
}

export default component(Desk);
