// Saves a file that Python has just made.

import { decode, download } from "./bytes.js";
import { component } from "./dom.js";

export default component(
  class {
    update({ id, name, base64 }) {
      if (id === this.saved) return;
      this.saved = id;
      download(new Blob([decode(base64)]), name);
    }
  },
);
