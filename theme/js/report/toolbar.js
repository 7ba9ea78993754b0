// The switches above the diffs.

import { byId } from "./dom.js";

/** @import { Diffs } from "./diffs.js" */

/** @param {Diffs} diffs */
export function startToolbar(diffs) {
  const { settings } = diffs;
  const showState = () => {
    byId("unified").ariaPressed = String(!settings.split);
    byId("split").ariaPressed = String(settings.split);
    byId("whole").ariaPressed = String(settings.whole);
  };
  /** @type {(id: string, change: () => void) => void} */
  const onClick = (id, change) =>
    byId(id).addEventListener("click", () => {
      change();
      showState();
    });
  onClick("unified", () => diffs.set("split", false));
  onClick("split", () => diffs.set("split", true));
  onClick("whole", () => diffs.set("whole", !settings.whole));
  onClick("help-button", () => /** @type {HTMLDialogElement} */ (byId("help")).showModal());
  showState();

  // File headers stick below the toolbar, which wraps on a narrow screen.
  const toolbar = byId("toolbar");
  const measure = () => document.documentElement.style.setProperty("--toolbar", `${toolbar.offsetHeight}px`);
  measure(); // now too, since a link may be followed before the observer first reports
  new ResizeObserver(measure).observe(toolbar);
  if (matchMedia("(max-width: 900px)").matches) byId("files").removeAttribute("open");
}
