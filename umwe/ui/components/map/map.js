// The animated map as a component of its own. It sends "picked" with a word that is clicked.

import { component } from "../dom.js";
import { AnimatedMap } from "./animated_map.js";

export default component(
  class {
    constructor(root, streamlit) {
      const onpick = (point) => {
        const { groups, members, texts, pickable } = this.map.data;
        const picked = { word: texts[point], language: groups[members[point]].code };
        if (pickable) streamlit.setTriggerValue("picked", picked);
      };
      this.map = new AnimatedMap({ onpick });
      this.map.element.classList.add("card");
      root.append(this.map.element);
    }

    update(data) {
      this.map.update(data);
    }

    destroy() {
      this.map.destroy();
    }
  },
);
