// Sends changes of labels to Python so that none is lost, however fast they are made.
//
// Streamlit may drop an event when another follows it. So every message holds all the changes that
// Python has not acknowledged, and Python skips those that it has saved.

export class Outbox {
  /** It tries again only while `isOnPage()` is true. */
  constructor(send, isOnPage) {
    this.send = send;
    this.isOnPage = isOnPage;
    this.sender = Math.random().toString(36).slice(2);
    this.count = 0;
    this.changes = [];
  }

  /** Whether some change has not been saved yet. */
  get waiting() {
    return this.changes.length > 0;
  }

  /** Send a change to the label of an item's word and prediction. */
  add({ word, prediction }, fields) {
    this.changes.push({ number: ++this.count, word, prediction, fields });
    this.flush();
  }

  /** Forget the changes that Python has saved. Any others are sent again if they stay unsaved. */
  acknowledge(saved) {
    this.changes = this.changes.filter((change) => change.number > (saved[this.sender] ?? 0));
    this.retryLater();
  }

  /** Return the fields of an item's label that have changed and are not saved yet. */
  unsaved(item) {
    const own = this.changes.filter((change) => change.word === item.word);
    return Object.assign({}, ...own.map((change) => change.fields));
  }

  flush() {
    this.send({ sender: this.sender, changes: this.changes });
    this.retryLater();
  }

  retryLater() {
    clearTimeout(this.timer);
    if (this.waiting) this.timer = setTimeout(() => this.isOnPage() && this.flush(), 3000);
  }
}
