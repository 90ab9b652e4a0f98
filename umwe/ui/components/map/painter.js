// Paints one moment of the map: the dots, the languages' names, the labels and the marked words.

import { Labels } from "./labels.js";

const TURN = 2 * Math.PI;
const NARROW = 480;

/**
 * Paint `data` with its points at `pixels`, which are [x, y, x, y, ...].
 *
 * `marked` lists the points to draw large, each joined by a line to the first of them.
 */
export function paint(context, { data, pixels, marked, width, height, theme, radius }) {
  context.clearRect(0, 0, width, height);
  const labels = new Labels(context, width, height, theme);
  const scene = { context, data, pixels, labels, theme, radius, small: width < NARROW };
  labels.reserve(width - 24, 72, 48, 144); // The buttons that zoom and save.
  paintDots(scene, marked.length ? 0.72 : 0.9);
  addGroupNames(scene);
  paintMarked(scene, marked);
  addWordLabels(scene);
  labels.draw();
}

/** The direction in which a group's dots are set off, so that dots in one place all show. */
export function angleOf(group, count) {
  return -TURN * (group - 0.5) / (count - 1);
}

function paintDots({ context, data, pixels, radius }, opacity) {
  const paths = data.groups.map(() => new Path2D());
  data.members.forEach((group, point) => {
    const [x, y] = [pixels[2 * point], pixels[2 * point + 1]];
    paths[group].moveTo(x + radius, y);
    paths[group].arc(x, y, radius, 0, TURN);
  });
  context.globalAlpha = opacity;
  paths.forEach((path, group) => {
    context.fillStyle = data.groups[group].colour;
    context.fill(path);
  });
  context.globalAlpha = 1;
}

/** Name each group at its centre, for as long as it stands apart from the others. */
function addGroupNames({ data, pixels, labels, small }) {
  const sums = data.groups.map(() => ({ x: 0, y: 0, count: 0 }));
  data.members.forEach((group, point) => {
    if (Number.isNaN(pixels[2 * point])) return;
    sums[group].x += pixels[2 * point];
    sums[group].y += pixels[2 * point + 1];
    sums[group].count += 1;
  });
  const centres = sums.map(({ x, y, count }) => [x / count, y / count]);
  const apart = Math.min(labels.width, labels.height) / 7;
  centres.forEach(([x, y], group) => {
    const others = centres.filter((centre, other) => other !== group && !Number.isNaN(centre[0]));
    const nearest = Math.min(...others.map((centre) => Math.hypot(centre[0] - x, centre[1] - y)));
    const opacity = Math.min((nearest - apart) / (apart / 2), 1);
    if (!(opacity > 0)) return;
    const { name, colour } = data.groups[group];
    const places = [() => [x, y], (width) => [x - width / 2, y], (_, height) => [x, y + height]];
    labels.add(name, places, { size: small ? 15 : 21, weight: 700, colour, opacity });
  });
}

function paintMarked({ context, data, pixels, labels, theme, radius, small }, marked) {
  const shown = marked.filter((point) => !Number.isNaN(pixels[2 * point]));
  const at = (point) => [pixels[2 * point], pixels[2 * point + 1]];
  const line = (from, to, colour, lineWidth) => {
    Object.assign(context, { strokeStyle: colour, lineWidth });
    context.beginPath();
    context.moveTo(...from);
    context.lineTo(...to);
    context.stroke();
  };
  for (const point of shown) labels.reserve(...at(point), 4 * radius, 4 * radius);
  for (const point of shown) {
    const group = data.members[point];
    const { colour, code: lang } = data.groups[group];
    line(at(shown[0]), at(point), `${colour}99`, 1.5);
    const style = { size: small ? 14 : 18, weight: 600, colour, lang, gap: 1.5, boxed: true };
    const angle = group ? angleOf(group, data.groups.length) : 0;
    const place = labels.add(data.texts[point], around(at(point), angle), style);
    if (place) line(at(point), place, colour, 1.5);
  }
  for (const point of shown) {
    const fillStyle = data.groups[data.members[point]].colour;
    Object.assign(context, { fillStyle, strokeStyle: theme.paper, lineWidth: 1.5 });
    context.beginPath();
    context.arc(...at(point), radius * 1.7, 0, TURN);
    context.fill();
    context.stroke();
  }
}

/** Offer places ever further from a point, each ring starting in the preferred direction. */
export function* around([x, y], preferred) {
  for (const distance of [20, 42, 68, 98, 130]) {
    for (const turn of [0, 0.07, -0.07, 0.15, -0.15, 0.27, -0.27, 0.5]) {
      const [cos, sin] = [Math.cos(preferred + turn * TURN), Math.sin(preferred + turn * TURN)];
      yield (
        width,
        height,
      ) => [x + cos * (distance + width / 2), y + sin * (distance + height / 2)];
    }
  }
}

function addWordLabels({ data, pixels, labels, radius, small }) {
  for (const point of data.labelled) {
    const [x, y] = [pixels[2 * point], pixels[2 * point + 1]];
    if (Number.isNaN(x)) continue;
    const group = data.members[point];
    const { colour, code: lang } = data.groups[group];
    const below = (_, height) => [x, y + 3 * radius + height / 2];
    labels.add(data.texts[point], [below], {
      size: small ? 12 : 14,
      colour: group ? colour : null,
      lang,
      opacity: 0.85,
      gap: group ? 9 : 5,
    });
  }
}
