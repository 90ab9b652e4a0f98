// Lesson 2: a recording of adversarial training on a plane, played one line of Algorithm 1 at a time.

import { component, element, legendEntry } from "../dom.js";
import { Player } from "../map/player.js";
import { algorithmLines, Figure, lightLine } from "./parts/figure.js";
import { mapped, Plane } from "./parts/plane.js";

const PLAYING_MS = 26_000;
const GRADIENT_LINE = 1;

/** Return the matrix that lies a share of the way from one to another. */
function blend(from, to, share) {
  return from.map((row, i) => row.map((value, j) => value + share * (to[i][j] - value)));
}

class Game extends Figure {
  constructor(root) {
    super();
    this.plane = new Plane(() => this.draw());
    this.player = new Player(() => this.draw(), PLAYING_MS);
    const onclick = () => this.player.seek((this.player.frame + 1) % (this.player.last + 1));
    this.player.button.after(element("button", { class: "action", onclick }, "Step"));
    this.key = element("div", { class: "key" });
    this.readout = element("p", { class: "readout" });
    this.lines = element("ol", { class: "algorithm" });
    this.note = element("p", { class: "note" });
    const beside = element("div", { class: "beside" }, this.key, this.readout);
    const stage = element("div", { class: "stage" }, this.plane.element, beside);
    const title = element("h2", {}, "Algorithm 1, adversarial training. Repeat:");
    root.append(this.pictureAndPanel([stage, this.player.element], [title, this.lines, this.note]));
  }

  show({ source, target, lines, frames, note }) {
    this.plane.canvas.ariaLabel = `${source.name} and ${target.name} words on a coloured field`;
    const shade = ({ colour }, text) =>
      element("span", {}, element("span", { class: "shade", style: `--colour: ${colour}` }), text);
    this.key.replaceChildren(
      legendEntry(target.colour, `real ${target.name} words`),
      legendEntry(source.colour, `turned ${source.name} words`),
      shade(target, " discriminator says “real”"),
      shade(source, " discriminator says “turned”"),
      element("span", {}, "→ the gradient"),
    );
    this.lines.replaceChildren(...algorithmLines(lines));
    this.note.textContent = note;
    this.player.stop();
    this.player.setFrames(frames.map((frame) => frame.caption), false);
    this.player.seek(0);
  }

  draw() {
    if (!this.data) return;
    const { plane, player, data: { source, target, frames, steps, reach, arrowEvery } } = this;
    const { step, line, off } = frames[player.frame];
    const [before, after] = [Math.floor, Math.ceil].map((round) => frames[round(player.position)]);
    const map = blend(before.map, after.map, player.position % 1);
    const turned = source.points.map((point) => mapped(point, map));

    plane.clear(reach);
    this.drawField(steps[step].field);
    const radius = Math.max(2, plane.scale / 34);
    plane.dots(target.points, target.colour, radius);
    plane.dots(turned, source.colour, radius);
    // While it plays, the arrows stay: they would only flicker.
    if (line >= GRADIENT_LINE || player.playing) {
      steps[step].arrows.forEach(([dx, dy], index) => {
        const [x, y] = turned[index * arrowEvery];
        plane.line([x, y], [x + dx, y + dy], { opacity: 0.85, width: 1.7, head: 7 });
      });
    }
    const sides = [[target, target.points, Math.PI / 2], [source, turned, -Math.PI / 2]];
    for (const [{ words }, points] of sides) {
      // Labels keep off the middle of each cluster, where most of the arrows are.
      words.forEach((_, index) => plane.labels.reserve(...plane.pixel(points[index]), 50, 50));
    }
    for (const [{ words, colour, code }, points, direction] of sides) {
      const style = { size: 14, weight: 600, colour, lang: code, boxed: true, gap: 1 };
      words.forEach((text, index) => plane.label(text, points[index], direction, style));
    }
    plane.labels.draw();

    lightLine(this.lines, line);
    const figure = (value, text) => element("span", {}, element("strong", {}, value), text);
    this.readout.replaceChildren(
      figure(`${off}°`, " from the right turn"),
      figure(steps[step].loss.toFixed(2), " discriminator’s loss"),
    );
  }

  /** Shade the plane by what the discriminator expects there: the surer it is, the deeper. */
  drawField(field) {
    const { plane, data: { source, target, reach } } = this;
    const cells = new OffscreenCanvas(field.length, field.length);
    const brush = cells.getContext("2d");
    field.forEach((row, y) =>
      row.forEach((percent, x) => {
        brush.fillStyle = percent > 50 ? target.colour : source.colour;
        brush.globalAlpha = Math.abs(percent - 50) / 100;
        brush.fillRect(x, y, 1, 1);
      })
    );
    const [inner, side] = [field.length - 1, 2 * reach * plane.scale];
    plane.context.drawImage(
      cells,
      0.5,
      0.5,
      inner,
      inner,
      ...plane.pixel([-reach, reach]),
      side,
      side,
    );
  }

  destroy() {
    this.player.stop();
    this.plane.resizes.disconnect();
  }
}

export default component(Game);
