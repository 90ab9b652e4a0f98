// Saves a file that Python has just made, as a click on a download link would.

import { component, element } from "./dom.js";

export default component(
  class {
    update({ id, name, base64 }) {
      if (id === this.saved) return;
      this.saved = id;
      const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      const href = URL.createObjectURL(new Blob([bytes]));
      element("a", { href, download: name }).click();
      URL.revokeObjectURL(href);
    }
  },
);
