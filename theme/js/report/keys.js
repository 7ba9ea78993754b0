// The keyboard. templates/report/help.html lists these keys.

import { byId, closest } from "./dom.js";
import { linkTo } from "./links.js";
import { places } from "./mark.js";

/** @import { Diffs } from "./diffs.js" */

/**
 * Goes to the start of the next or previous change that is shown. A file whose change has no rows counts as one.
 * @param {Diffs} diffs
 * @param {1 | -1} direction
 */
async function stepChange(diffs, direction) {
  const { card, drawn, chosen } = diffs.here();
  const item = (drawn && places.get(drawn)?.item) ?? -1;
  // Unless the reader chose a place, a change at the top of the screen is still to come.
  const from = chosen ? item : item - 0.5;
  for (let at = card ? diffs.shown.indexOf(card) : 0; diffs.shown[at]; at += direction) {
    const next = diffs.shown[at];
    const starts = (next.isOpen ? (next.body?.layout.parts ?? []) : []).filter(
      (part) => "step" in part && part.startsChange && (next !== card || (part.at - from) * direction > 0),
    );
    const start = starts.at(direction > 0 ? 0 : -1);
    const isStop = next.data.unshown && !next.viewed && (next !== card || (!chosen && !drawn && direction > 0));
    if (isStop && (direction > 0 || !start)) return diffs.scrollTo(next);
    if (start) return diffs.scrollTo(next, start.at);
  }
}

/**
 * @param {Diffs} diffs
 * @param {1 | -1} direction
 */
async function stepFile(diffs, direction) {
  const { card, chosen } = diffs.here();
  const notReached = !card || (!chosen && byId("diffs").getBoundingClientRect().top > innerHeight / 4);
  const next = diffs.shown[notReached ? 0 : diffs.shown.indexOf(card) + direction];
  if (next) await diffs.scrollTo(next);
}

/** @param {Diffs} diffs */
export function startKeys(diffs) {
  /** @type {Record<string, () => unknown>} */
  const actions = {
    j: () => stepChange(diffs, 1),
    k: () => stepChange(diffs, -1),
    n: () => stepFile(diffs, 1),
    p: () => stepFile(diffs, -1),
    o: () => diffs.here().card?.toggle(),
    v: () => diffs.here().card?.toggleViewed(),
    l: () => {
      const { card, drawn = card?.element } = diffs.here();
      if (drawn) linkTo(diffs, drawn);
    },
    s: () => byId(diffs.settings.split ? "unified" : "split").click(),
    w: () => byId("whole").click(),
  };
  /** @type {Record<string, () => void>} */
  const controls = {
    "/": () => byId("search").focus(),
    f: () => {
      byId("files").toggleAttribute("open", true);
      byId("filter").focus();
    },
    "?": () => byId("help-button").click(),
  };
  // Keys may come faster than blocks inflate, and each must start from where the last one arrived.
  let queue = Promise.resolve();
  addEventListener("keydown", (event) => {
    const field = closest(event.target, "input[type=search], dialog[open]");
    if (event.key === "Escape" && field instanceof HTMLInputElement) {
      event.preventDefault(); // the browser would clear the field
      field.blur();
    }
    if (field || event.ctrlKey || event.metaKey || event.altKey || !(event.key in actions || event.key in controls))
      return;
    event.preventDefault();
    if (event.key in controls) controls[event.key]();
    else queue = queue.then(actions[event.key]).then(() => {}, reportError);
  });
}
