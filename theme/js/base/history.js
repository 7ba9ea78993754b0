// Keeps the reader's place in each entry of the history. The browser's own is a number of pixels,
// which means little on a page that is laid out only near the screen.

/** Milliseconds after a scroll before the place is noted. Browsers limit how often that may be done. */
const scrollPause = 200;

/** @param {() => unknown} place describes what is on the screen; history.state gives it back */
export function keepPlaceInHistory(place) {
  history.scrollRestoration = "manual";
  let timer = 0;
  const note = () => {
    clearTimeout(timer);
    history.replaceState(place(), "");
  };
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(note, scrollPause);
  });
  addEventListener("click", ({ target }) => target instanceof Element && target.closest("a") && note(), true);
  addEventListener("popstate", () => clearTimeout(timer));
}

/**
 * Changes the page's address within the same entry.
 * @param {{hash?: string, search?: string}} parts
 */
export function replaceAddress(parts) {
  history.replaceState(history.state, "", Object.assign(new URL(location.href), parts));
}
