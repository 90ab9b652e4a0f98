// Writes labels on a canvas so that none covers another or leaves the picture.

export class Labels {
  /** Start a new picture. `theme` has the page's `font`, `ink` and `paper`. */
  constructor(context, width, height, theme) {
    Object.assign(this, { context, width, height, theme, boxes: [] });
    this.pending = [];
  }

  /** Keep a box around (x, y) free of labels. */
  reserve(x, y, width, height) {
    this.boxes.push({ x, y, width, height });
  }

  /**
   * Put a label at the first of `places` that is free, and return that place, or else null.
   *
   * A place is a function from the label's width and height to its centre, as [x, y].
   */
  add(text, places, { size, weight = 400, colour, lang, opacity = 1, gap = 3, boxed = false }) {
    const font = `${weight} ${size}px ${this.theme.font}`;
    this.context.font = font;
    const width = this.context.measureText(text).width + (boxed ? 14 : 0);
    const height = size + (boxed ? 8 : 0);
    for (const place of places) {
      const [x, y] = place(width, height);
      const box = { x, y, width: width + 2 * gap, height: height + 2 * gap };
      if (!this.fits(x, y, width, height) || this.boxes.some((other) => overlap(box, other))) {
        continue;
      }
      this.boxes.push(box);
      this.pending.push({ text, x, y, width, height, font, colour, lang, opacity, boxed });
      return [x, y];
    }
    return null;
  }

  /** Draw all the labels that were added, over whatever is on the canvas. */
  draw() {
    const { context, theme } = this;
    Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    for (const { text, x, y, width, height, font, colour, lang, opacity, boxed } of this.pending) {
      // The language decides between the Chinese and the Japanese form of a character.
      Object.assign(context, { lang: lang ?? "inherit", font, globalAlpha: opacity });
      if (boxed) {
        Object.assign(context, { fillStyle: theme.paper, strokeStyle: colour, lineWidth: 2 });
        context.beginPath();
        context.roundRect(x - width / 2, y - height / 2, width, height, 7);
        context.fill();
        context.stroke();
      } else {
        Object.assign(context, { strokeStyle: theme.paper, lineWidth: 4 });
        context.strokeText(text, x, y);
      }
      context.fillStyle = boxed || !colour ? theme.ink : readable(colour, theme);
      context.fillText(text, x, y);
    }
    context.globalAlpha = 1;
  }

  fits(x, y, width, height) {
    const inside = (centre, size, room) => centre >= size / 2 && centre <= room - size / 2;
    return inside(x, width, this.width) && inside(y, height, this.height);
  }
}

function overlap(a, b) {
  return Math.abs(a.x - b.x) < (a.width + b.width) / 2 &&
    Math.abs(a.y - b.y) < (a.height + b.height) / 2;
}

/** Mix a dot's colour with the ink, so that it can be read as text. */
function readable(colour, theme) {
  return `color-mix(in srgb, ${colour} 62%, ${theme.ink})`;
}
