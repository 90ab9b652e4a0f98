// Holds what one component leaves for another, so that 100,000 words are sent only once.

const values = new Map();
const listeners = new Set();

/** Keep a value under a name, and tell the listeners. */
export function put(name, value) {
  values.set(name, value);
  for (const listener of listeners) listener();
}

export function get(name) {
  return values.get(name);
}

/** Call `listener` after each `put`, until the function that is returned is called. */
export function listen(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
