// A Play button and a timeline over some frames. Its position runs smoothly from frame to frame.

import { element } from "../dom.js";

const FRAME_MS = 720;
const LONGEST_REPLAY_MS = 11_000;
// A live run shares the processor with the browser, so it is drawn less often.
const DRAW_MS = 22;
const LIVE_DRAW_MS = navigator.hardwareConcurrency > 2 ? 50 : 240;

export class Player {
  /** `onmove` is called whenever the position changes. Many frames share `longestMs`. */
  constructor(onmove, longestMs = LONGEST_REPLAY_MS) {
    this.onmove = onmove;
    this.longestMs = longestMs;
    this.position = 0; // 2.5 is halfway from the third frame to the fourth.
    this.captions = [];
    this.playing = false;
    this.rewound = false; // Whether the user started the playing, and not a new frame.
    this.button = element("button", { class: "play", onclick: () => this.toggle() });
    this.slider = element("input", {
      type: "range",
      min: 0,
      step: "any",
      "aria-label": "Moment of training",
      oninput: () => this.seek(Number(this.slider.value)),
      onchange: () => this.seek(Math.round(this.position)), // It rests only on real frames.
      onkeydown: (event) => this.stepByKey(event),
    });
    this.caption = element("span", { class: "caption muted" });
    this.element = element("div", { class: "player" }, this.button, this.slider, this.caption);
  }

  get last() {
    return Math.max(this.captions.length - 1, 0);
  }

  /** The frame that is nearest to the position. */
  get frame() {
    return Math.round(this.position);
  }

  /** Take one caption for each frame. A viewer at the end is carried on to any new frames. */
  setFrames(captions, live) {
    const following = this.playing || this.position >= this.last;
    const grew = captions.length > this.captions.length;
    [this.captions, this.live] = [captions, live];
    this.slider.max = this.last;
    this.element.hidden = this.last === 0 && !live;
    this.moveTo(Math.min(this.position, this.last));
    if (following && grew) this.play();
  }

  toggle() {
    if (this.playing) return this.seek(this.frame);
    this.rewound = true;
    if (this.position >= this.last) this.moveTo(0);
    this.play();
  }

  play() {
    if (this.playing) return;
    this.playing = true;
    let before = null;
    const tick = (now) => {
      before ??= now;
      if (now - before >= (this.live ? LIVE_DRAW_MS : DRAW_MS)) {
        // A busy browser plays more slowly, and skips nothing.
        const elapsed = Math.min(now - before, 260);
        const frameMs = Math.min(FRAME_MS, this.longestMs / this.last);
        const position = Math.min(this.position + elapsed / frameMs, this.last);
        before = now;
        this.playing = position < this.last;
        this.rewound &&= this.playing;
        this.moveTo(position);
      }
      if (this.playing) this.request = requestAnimationFrame(tick);
    };
    this.request = requestAnimationFrame(tick);
    this.moveTo(this.position);
  }

  stop() {
    cancelAnimationFrame(this.request);
    this.playing = false;
  }

  /** Stop playing, and go to a position. */
  seek(position) {
    this.stop();
    this.moveTo(Math.max(0, Math.min(position, this.last)));
  }

  stepByKey(event) {
    const step = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    this.seek(this.frame + step);
  }

  moveTo(position) {
    this.position = this.slider.value = position;
    const caption = this.captions[this.frame] ?? "";
    const action = this.playing ? "Pause" : position >= this.last ? "Replay" : "Play";
    if (this.caption.textContent !== caption) {
      this.caption.textContent = caption;
      this.slider.setAttribute("aria-valuetext", caption);
    }
    if (this.button.textContent !== action) {
      this.button.textContent = this.button.dataset.action = action;
    }
    this.onmove();
  }
}
