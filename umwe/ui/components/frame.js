// What the frame needs of the browser: a tidy history, menus that leave, and a student's cookie.

import { component } from "./dom.js";

const COOKIE_SECONDS = 90 * 24 * 3600;

/** Make all the typing in one text box a single step of Back, and not one step for each key. */
function mergeTypingInHistory() {
  const pushState = history.pushState.bind(history);
  let lastBox = null;
  history.pushState = (...entry) => {
    const focused = document.activeElement;
    const box = focused?.matches("[data-testid=stTextInput] input") ? focused : null;
    if (box && box === lastBox) history.replaceState(...entry);
    else pushState(...entry);
    lastBox = box;
  };
  addEventListener("popstate", () => (lastBox = null));
}

/** Close the list of runs when one is clicked, so that the page behind it is in view. */
function closeRunListOnClick() {
  document.addEventListener("click", (event) => {
    const byPointer = event.detail > 0; // Arrow keys also click, and must leave the list open.
    if (byPointer && event.target.closest?.(".st-key-run [role=radiogroup] label")) {
      setTimeout(() => document.querySelector(".st-key-run-control [aria-expanded=true]")?.click());
    }
  }, { capture: true });
}

/** Mark the page while it is scrolled, so that Streamlit's fixed menu can leave with the header. */
function markScrolling() {
  document.addEventListener("scroll", ({ target }) => {
    if (!target.matches?.(".stMain")) return;
    document.body.classList.toggle("umwe-scrolled", target.scrollTop > 0);
  }, { capture: true });
}

markScrolling();
mergeTypingInHistory();
closeRunListOnClick();

export default component(
  class {
    update({ cookie, classRuns }) {
      if (classRuns.length === 0) return;
      const rules = `path=/; max-age=${COOKIE_SECONDS}; samesite=strict`;
      document.cookie = `${cookie}=${classRuns.join(".")}; ${rules}`;
    }
  },
);
