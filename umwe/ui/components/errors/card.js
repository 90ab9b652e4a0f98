// The card of one translation: its evidence, a picture of its rivals, and the keys that judge it.

import { element, word } from "../dom.js";
import { rivals } from "./rivals.js";

const TYPING_PAUSE = 400;

function button(label, key, onclick, attributes = {}) {
  const hint = element("kbd", { "aria-hidden": true }, key);
  return element("button", { onclick, "aria-keyshortcuts": key, ...attributes }, label, hint);
}

/** Draw a word with its gloss, if it has one. */
function glossed({ shown, gloss }, language) {
  const under = element("bdi", { class: "gloss muted" }, gloss);
  return element("span", { class: "glossed" }, word(shown, language), under);
}

export class Card {
  /** `desk` has the functions decide, annotate, undo and move. */
  constructor(desk) {
    this.desk = desk;
    this.position = element("span", { class: "position" });
    this.progress = element("span", { class: "progress", role: "status" });
    this.evidence = element("div", { class: "evidence" });
    this.buttons = {
      wrong: button("Wrong", "W", () => desk.decide("wrong"), { class: "wrong" }),
      right: button("Right", "R", () => desk.decide("right"), { class: "right" }),
      fixed: button("Fix…", "F", () => this.beginFix(), { class: "fixed" }),
    };
    this.undo = button("Undo", "U", desk.undo);
    this.notes = { category: this.noteBox("category"), note: this.noteBox("note") };
    this.notes.category.setAttribute("list", "categories");
    this.categories = element("datalist", { id: "categories" });
    this.keys = element(
      "div",
      { class: "row keys" },
      ...Object.values(this.buttons),
      this.undo,
      ...Object.values(this.notes),
    );
    this.element = element(
      "section",
      { class: "card detail", "aria-label": "The translation under review" },
      element(
        "div",
        { class: "row top muted" },
        element("button", { "aria-label": "Previous", onclick: () => desk.move(-1) }, "↑"),
        element("button", { "aria-label": "Next", onclick: () => desk.move(1) }, "↓"),
        this.position,
        this.progress,
      ),
      this.evidence,
      this.keys,
      this.makeFixForm(),
      this.categories,
    );
  }

  show(item, data, { position, decided, saving, canUndo }) {
    const isNew = item.word !== this.item?.word || item.prediction !== this.item?.prediction;
    if (isNew) this.finishTyping();
    this.item = item;
    this.position.textContent = position;
    const saved = saving ? "saving…" : data.savedText;
    this.progress.textContent = decided ? `${decided} decided · ${saved}` : "";
    this.undo.disabled = !canUndo;
    for (const [state, pressed] of Object.entries(this.buttons)) {
      pressed.setAttribute("aria-pressed", state === (item.correction ? "fixed" : item.verdict));
    }
    for (const [name, box] of Object.entries(this.notes)) {
      box.maxLength = data.longest[name];
      if (isNew || !box.matches(":focus")) box.value = item[name];
    }
    this.fix.maxLength = data.longest.correction;
    const drawn = JSON.stringify([item, data.categories]);
    if (drawn !== this.drawn) {
      this.drawn = drawn;
      this.evidence.replaceChildren(...this.describe(item, data));
      this.categories.replaceChildren(...data.categories.map((value) => new Option(value)));
    }
  }

  describe(item, { source, target }) {
    const arrow = element("span", { class: "arrow" }, "→");
    const parts = [
      element("h2", {}, glossed(item, source), arrow, glossed(item.predicted, target)),
    ];
    if (item.correction) {
      const own = element("b", {}, word(item.correction, target));
      parts.push(element("p", { class: "answers" }, "You corrected it to ", own, "."));
    } else if (item.answers.length) {
      const answers = item.answers.flatMap((answer, index) => [
        index ? ", " : "",
        element(index ? "span" : "b", {}, word(answer, target)),
      ]);
      parts.push(element("p", { class: "answers" }, "The dictionary says ", ...answers, item.end));
    }
    if (item.reason) {
      parts.push(element("p", {}, element("b", {}, item.reason[0]), " ", item.reason[1]));
    }
    for (const [sentence, language] of item.examples) {
      parts.push(element("p", { class: "example muted" }, word(`“${sentence}”`, language)));
    }
    return [...parts, rivals(item, source, target, (choice) => this.beginFix(choice))];
  }

  // Categories and notes are saved as they are typed, so that nothing depends on Enter.

  noteBox(name) {
    const label = name === "note" ? "Note" : "Category";
    const box = element("input", { "aria-label": label, placeholder: label, dir: "auto" });
    box.oninput = () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.saveNotes(), TYPING_PAUSE);
    };
    box.onblur = () => this.saveNotes();
    box.onkeydown = (event) => {
      if (["Enter", "Escape"].includes(event.key) && !event.isComposing) box.blur();
    };
    return box;
  }

  saveNotes() {
    clearTimeout(this.timer);
    for (const [name, box] of Object.entries(this.item ? this.notes : {})) {
      const text = box.value.trim();
      if (text === this.item[name].trim()) continue;
      this.item[name] = text;
      this.desk.annotate(this.item, { [name]: text });
    }
  }

  beginNote() {
    this.notes.category.focus();
  }

  makeFixForm() {
    this.fix = element("input", { "aria-label": "The right translation", dir: "auto" });
    this.fix.oninput = () => (this.typedFix = true);
    this.fix.onkeydown = (event) => {
      if (event.isComposing) return;
      if (event.key === "Escape") this.closeFix();
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      const offered = this.suggestions();
      this.beginFix(offered.at((offered.indexOf(this.fix.value) + step) % offered.length));
    };
    const onsubmit = (event) => {
      event.preventDefault();
      const fields = this.correction();
      this.closeFix();
      if (fields) this.desk.decide(fields.verdict, fields.correction);
    };
    this.form = element(
      "form",
      { class: "row keys", hidden: "", onsubmit },
      element("span", { class: "muted" }, "It should be"),
      this.fix,
      button("Save", "Enter", null, { class: "fixed", "aria-pressed": true }),
      button("Cancel", "Esc", () => this.closeFix(), { type: "button" }),
    );
    return this.form;
  }

  /** List what the fix box offers: the dictionary's answers, and then the other candidates. */
  suggestions() {
    const others = this.item.rivals.filter((rival) => !rival.predicted);
    return [...new Set([...this.item.answers, ...others.map((rival) => rival.shown)])];
  }

  beginFix(text = this.item.correction || this.suggestions()[0] || "") {
    [this.keys.hidden, this.form.hidden, this.typedFix] = [true, false, false];
    this.fix.value = text;
    this.fix.focus({ preventScroll: true });
    this.fix.select();
  }

  closeFix() {
    this.fix.blur();
    [this.keys.hidden, this.form.hidden, this.typedFix] = [false, true, false];
  }

  /** Return the label's fields for what the fix box holds, or null if it is empty. */
  correction() {
    const text = this.fix.value.trim();
    if (text === this.item.prediction || text === this.item.predicted.shown) {
      return { verdict: "right", correction: "" };
    }
    return text ? { verdict: "wrong", correction: text } : null;
  }

  /** Save whatever has been typed, before the card turns to another word. */
  finishTyping() {
    this.saveNotes();
    const fields = this.typedFix && this.correction();
    if (fields) this.desk.annotate(this.item, fields);
    this.closeFix();
  }
}
