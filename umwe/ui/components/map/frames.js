// The positions of a map's points in each frame, and between two frames.

import { decode } from "../bytes.js";

const MISSING = -32768;
// This share of the points on each side may lie outside the view, so that strays do not shrink it.
const STRAYS = 0.012;

export class Frames {
  /** Decode `MapData`'s positions: 16-bit integers, as (frames, points, 2). */
  constructor({ positions, scale, texts }) {
    const values = Float32Array.from(
      decode(positions, Int16Array),
      (value) => (value === MISSING ? NaN : value * scale),
    );
    const size = 2 * texts.length;
    this.all = Array.from(
      { length: size ? values.length / size : 0 },
      (_, frame) => values.subarray(frame * size, (frame + 1) * size),
    );
    this.bounds = this.all.map(boundsOf);
  }

  /** Return the points' [x, y, x, y, ...] and their bounds at a position such as 2.5. */
  at(position) {
    const before = Math.min(Math.floor(position), this.all.length - 1);
    const after = Math.min(before + 1, this.all.length - 1);
    const share = position - before;
    const eased = (share + share * share * (3 - 2 * share)) / 2;
    const between = (from, to) => (Number.isNaN(to) || !eased ? from : from + (to - from) * eased);
    const points = this.all[before].map((value, index) => between(value, this.all[after][index]));
    const bounds = {};
    for (const [side, value] of Object.entries(this.bounds[before])) {
      bounds[side] = between(value, this.bounds[after][side]);
    }
    return { points, bounds };
  }
}

function boundsOf(points) {
  const range = (axis) => {
    const sorted = points.filter((value, index) => index % 2 === axis && !Number.isNaN(value));
    sorted.sort();
    const skipped = Math.floor(sorted.length * STRAYS);
    const [low, high] = [sorted[skipped] ?? -1, sorted.at(-1 - skipped) ?? 1];
    const padding = (high - low) * 0.04 || 1;
    return [low - padding, high + padding];
  };
  const [[left, right], [bottom, top]] = [range(0), range(1)];
  return { left, right, bottom, top };
}
