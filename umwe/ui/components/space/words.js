// One atlas's words, places and regions, decoded from what `encoding.py` sends.

import { decode } from "../bytes.js";

const UNIT = 65535;
const SUGGESTIONS = 8;

/** Drop case and accents, so that "musica" finds "música". */
function fold(text) {
  return text.toLowerCase().normalize("NFD").replace(/[\u0300-\u036f]/g, "");
}

/** A point is an index into `texts`. Points run language by language, most frequent first. */
export class Words {
  constructor(data) {
    Object.assign(this, data);
    const places = decode(data.places, Uint16Array);
    const count = data.texts.length;
    this.x = new Float32Array(count).map((_, point) => places[2 * point] / UNIT);
    this.y = new Float32Array(count).map((_, point) => places[2 * point + 1] / UNIT);
    this.isContent = decode(data.isContent);
    this.regionOfMeaning = decode(data.regionOfMeaning);
    this.meaningRows = decode(data.meaningRows, Int16Array);
    this.groupOf = new Uint8Array(count);
    data.groups.forEach(({ start }, group) => this.groupOf.fill(group, start));

    const first = data.groups[data.anchor].start;
    /** Each meaning's point, which is that of its word in the anchor language. */
    this.meanings = Int32Array.from(this.regionOfMeaning, (_, meaning) => first + meaning);
    /** All points, with the most frequent words of every language first. */
    this.byFrequency = new Int32Array(count);
    for (let row = 0, filled = 0; filled < count; row++) {
      for (let turn = 0; turn < data.groups.length; turn++) {
        const { start, size } = data.groups[(row + turn) % data.groups.length];
        if (row < size) this.byFrequency[filled++] = start + row;
      }
    }
  }

  /** Return the point of a meaning's word in one group, or -1 if it has none there. */
  translation(meaningPoint, group) {
    const meaning = meaningPoint - this.groups[this.anchor].start;
    const row = this.meaningRows[group * this.meanings.length + meaning];
    return row < 0 ? -1 : this.groups[group].start + row;
  }

  /** Return the point of the meaning that a word belongs to, or else the word's own. */
  meaningOf(point) {
    const [group, count] = [this.groupOf[point], this.meanings.length];
    const rows = this.meaningRows.subarray(group * count, (group + 1) * count);
    return this.meanings[rows.indexOf(point - this.groups[group].start)] ?? point;
  }

  /** Return the point that stands for another atlas's point here, or -1. */
  counterpart(other, point) {
    const { code, start } = other.groups[other.groupOf[point]];
    const here = this.groups.find((group) => group.code === code)?.start + point - start;
    return this.texts[here] === other.texts[point] ? here : -1;
  }

  /** List the words that are spelled as typed, and then the frequent ones that begin so. */
  suggest(typed) {
    this.folded ??= this.texts.map(fold);
    const [wanted, exact, alike, longer] = [fold(typed), [], [], []];
    for (const point of this.byFrequency) {
      const text = this.folded[point];
      if (text === wanted) {
        (this.texts[point].toLowerCase() === typed.toLowerCase() ? exact : alike).push(point);
      } else if (longer.length < SUGGESTIONS && this.isContent[point] && text.startsWith(wanted)) {
        longer.push(point);
      }
    }
    return {
      points: [...exact, ...alike, ...longer].slice(0, SUGGESTIONS),
      found: exact.length + alike.length > 0,
    };
  }

  /** Return the bounds of some points, without this share of strays on each side. */
  boundsOf(points, strays) {
    const stride = Math.ceil(points.length / 4000);
    const some = points.filter((_, index) => index % stride === 0);
    const range = (axis) => {
      const sorted = Float32Array.from(some, (point) => axis[point]).sort();
      const skipped = Math.floor(sorted.length * strays);
      return [sorted[skipped], sorted.at(-1 - skipped)];
    };
    const [[left, right], [bottom, top]] = [range(this.x), range(this.y)];
    return { left, right, bottom, top };
  }
}
