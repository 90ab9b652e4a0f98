// A button that copies this page's address, with the query that Python gives it.

import { component, element } from "../dom.js";

const LABEL = "Copy link";
const CONFIRMATION_MS = 1500;

export default component(
  class {
    constructor(root) {
      this.button = element("button", { onclick: () => this.copy() }, LABEL);
      root.append(this.button);
    }

    update(query) {
      this.query = query;
    }

    async copy() {
      const link = `${location.origin}${location.pathname}?${new URLSearchParams(this.query)}`;
      // A page that is served by plain HTTP from another machine has no clipboard.
      if (!navigator.clipboard) return prompt("Copy this link", link);
      await navigator.clipboard.writeText(link);
      this.button.textContent = "Copied";
      setTimeout(() => (this.button.textContent = LABEL), CONFIRMATION_MS);
    }
  },
);
