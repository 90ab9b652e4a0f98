// A small picture of a word and its candidate translations. A longer line is a worse match.

import { element, shape, word } from "../dom.js";

/** Draw an item's rivals. `pick` gets the one that is clicked. */
export function rivals(item, source, target, pick) {
  const lines = shape("svg", {
    "aria-hidden": true,
    viewBox: "0 0 100 100",
    preserveAspectRatio: "none",
  });
  const rows = item.rivals.map((rival, index) => {
    const kind = rival.predicted ? "predicted" : rival.inGold ? "listed" : "other";
    const across = 12 + 36 * rival.distance;
    const down = (100 * (index + 0.5)) / item.rivals.length;
    // Each line bends into its own row at once, so that it crosses no other word.
    lines.append(
      shape("path", { d: `M 0 50 C 6 50 4 ${down} 10 ${down} H ${across}`, class: kind }),
    );
    const tags = { predicted: "chosen", listed: "dictionary" };
    return element(
      "button",
      {
        class: `rival ${kind}`,
        style: `margin-left: ${across}%`,
        title: "Make this the right translation",
        onclick: () => pick(rival.shown),
      },
      element("span", { class: "dot" }),
      word(rival.shown, target),
      element("bdi", { class: "gloss muted" }, rival.gloss),
      kind in tags ? element("span", { class: "tag" }, tags[kind]) : "",
    );
  });
  const isGuessed = [item, ...item.rivals].some(({ gloss }) => gloss.startsWith("≈"));
  const guessed = isGuessed ? [element("br"), "≈ the run's own guess"] : [];
  return element(
    "figure",
    {},
    element(
      "span",
      { class: "row origin" },
      word(item.shown, source),
      element("i", { class: "dot" }),
    ),
    element("div", { class: "fan" }, lines, ...rows),
    element("figcaption", { class: "muted" }, "Shorter line, closer match", ...guessed),
  );
}
