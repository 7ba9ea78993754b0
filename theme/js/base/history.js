// Keeps the reader's place in each entry of the history. The browser's own is a number of pixels,
// which means little on a page that is laid out only near the screen.

/** The fewest milliseconds between two notes of the place. Browsers limit how often that may be done. */
const pause = 200;

/**
 * Returns a function to call when the place has changed by other means than scrolling.
 * @param {() => unknown} place describes what is on the screen; history.state gives it back
 */
export function keepPlaceInHistory(place) {
  history.scrollRestoration = "manual";
  let timer = 0;
  let lastNote = -Infinity;
  const note = () => {
    clearTimeout(timer);
    lastNote = performance.now();
    history.replaceState(place(), "");
  };
  /** @param {number} delay */
  const noteAfter = (delay) => {
    clearTimeout(timer);
    timer = setTimeout(note, delay);
  };
  addEventListener("scroll", () => noteAfter(pause));
  addEventListener("click", ({ target }) => target instanceof Element && target.closest("a") && note(), true);
  addEventListener("popstate", () => clearTimeout(timer));
  addEventListener("beforeunload", note);
  return () => noteAfter(lastNote + pause - performance.now());
}

/**
 * Changes the page's address within the same entry.
 * @param {{hash?: string, search?: string}} parts
 */
export function replaceAddress(parts) {
  history.replaceState(history.state, "", Object.assign(new URL(location.href), parts));
}
