// Helpers that all components share: making elements safely, and keeping state between runs.

/** Make an element. Strings among its children become text, and never markup. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made[name] = value;
    else made.setAttribute(name, value);
  }
  made.append(...children);
  return made;
}

/** Make an SVG element. As in `element`, strings among its children become text. */
export function shape(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Make an element for a word, with the right glyphs and direction for its language. */
export function word(text, language, attributes = {}) {
  const lang = /^[a-z]{2}$/.test(language) ? { lang: language } : {};
  return element("bdi", { ...lang, ...attributes }, text);
}

/** Make a dot in a language's, a method's or a cause's colour. */
export function dot(colour) {
  return element("span", { class: "dot", style: `--colour: ${colour}` });
}

/** Make a legend's entry: a coloured dot, and what it stands for. */
export function legendEntry(colour, text, tag = "span", attributes = {}) {
  return element(tag, attributes, dot(colour), " ", element("bdi", {}, text));
}

/** Make a button that shows only a sign, and has its label as a tip. */
export function toolButton(label, sign, onclick) {
  return element("button", { "aria-label": label, title: label, onclick }, sign);
}

/**
 * Turn a class into a component's default export.
 *
 * The class is constructed once, with the root to draw in and Streamlit's `setTriggerValue` and
 * `setStateValue`. Its `update(data)` is called whenever the data or the theme changes, and its
 * `destroy()`, if it has one, when it leaves the page.
 */
export function component(Drawing) {
  const drawings = new WeakMap();
  return (streamlit) => {
    const root = streamlit.parentElement;
    if (!drawings.has(root)) drawings.set(root, new Drawing(root, streamlit));
    const drawing = drawings.get(root);
    drawing.update(streamlit.data);
    // Streamlit also cleans up when one update overtakes another, and the drawing is still in use.
    return () => {
      if (!root.isConnected) drawing.destroy?.();
    };
  };
}
