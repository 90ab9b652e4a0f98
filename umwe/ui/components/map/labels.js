// Writes labels on a canvas so that none covers another or leaves the picture.

/** Return the font and the colours that the page gives a canvas. */
export function themeOf(canvas) {
  const style = getComputedStyle(canvas);
  return { font: style.fontFamily, ink: style.color, paper: style.backgroundColor };
}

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
  add(text, places, style) {
    const [width, height] = [this.measure(text, style), heightOf(style)];
    for (const place of places) {
      const [x, y] = place(width, height);
      if (!this.take({ x, y, width, height }, style.gap ?? 3)) continue;
      this.write(text, x, y, style);
      return [x, y];
    }
    return null;
  }

  /** Return the width of a label. */
  measure(text, style) {
    const font = fontOf(style, this.theme);
    if (font !== this.font) this.context.font = this.font = font;
    return this.context.measureText(text).width + (style.boxed ? 14 : 0);
  }

  /** Reserve a box and a gap around it, if they are free, and say whether they were. */
  take({ x, y, width, height }, gap) {
    const box = { x, y, width: width + 2 * gap, height: height + 2 * gap };
    const isFree = this.fits(x, y, width, height) && !this.boxes.some((each) => overlap(box, each));
    if (isFree) this.boxes.push(box);
    return isFree;
  }

  /** Put a label at (x, y), which the caller has made sure is free. */
  write(text, x, y, style) {
    const size = { width: this.measure(text, style), height: heightOf(style) };
    this.pending.push({ opacity: 1, ...style, ...size, text, x, y, font: this.font });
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

function fontOf({ size, weight = 400 }, theme) {
  return `${weight} ${size}px ${theme.font}`;
}

function heightOf({ size, boxed }) {
  return size + (boxed ? 8 : 0);
}

function overlap(a, b) {
  return Math.abs(a.x - b.x) < (a.width + b.width) / 2 &&
    Math.abs(a.y - b.y) < (a.height + b.height) / 2;
}

/** Mix a dot's colour with the ink, so that it can be read as text. */
function readable(colour, theme) {
  return `color-mix(in srgb, ${colour} 62%, ${theme.ink})`;
}
