// Addresses of files and lines: #f-DIGEST, with -L12 for an old line or -R12 for a new one.

import { places } from "./body.js";
import { byId, closest } from "./dom.js";
import { LEFT_OUT, NEW, OLD } from "./sheet.js";

/** @import { Diffs } from "./diffs.js" */

/**
 * @param {string} id a file's anchor
 * @param {number} side
 * @param {number} line from 0
 */
export function lineAddress(id, side, line) {
  return `#${id}-${side === OLD ? "L" : "R"}${line + 1}`;
}

/**
 * Goes to what the page's address names.
 * @param {Diffs} diffs
 */
export async function followAddress(diffs) {
  const [, id, letter, line] = location.hash.match(/^#(f-[0-9a-f]{12})(?:-([LR])(\d+))?$/) ?? [];
  const card = diffs.byId.get(id);
  if (!card) return;
  const side = letter === "L" ? OLD : NEW;
  const sheet = letter ? card.exact?.sheet : undefined;
  await diffs.goTo(card, sheet && { side, row: sheet.rowToShow(side, Number(line) - 1) });
}

/**
 * Puts the address of a drawn row, or else of its file, in the address bar.
 * @param {Diffs} diffs
 * @param {HTMLElement} drawn
 */
export function linkTo(diffs, drawn) {
  const card = diffs.byId.get(closest(drawn, ".file")?.id ?? "");
  if (!card) return;
  const rowElement = drawn.matches(".pair") ? [...drawn.querySelectorAll(".row")].at(-1) : drawn;
  const { side = NEW, row = undefined } = (rowElement && places.get(rowElement)) ?? {};
  const sheet = card.body?.sheet;
  const isLine = sheet && row !== undefined && sheet.stepOf(side, row)?.state !== LEFT_OUT;
  const address = isLine ? lineAddress(card.data.id, side, sheet.lineOf(side, row).line) : `#${card.data.id}`;
  history.replaceState(null, "", address);
  for (const old of document.querySelectorAll("#diffs .current")) old.classList.remove("current");
  drawn.classList.add("current");
}

/** @param {Diffs} diffs */
export function startLinks(diffs) {
  addEventListener("hashchange", () => followAddress(diffs));
  document.addEventListener("click", ({ target }) => {
    // Following a link to the present address fires no hashchange.
    if (closest(target, "a")?.getAttribute("href") === location.hash) followAddress(diffs);
  });
  byId("diffs").addEventListener("click", ({ target }) => {
    // Only a row's numbers are the row itself; its code is a child.
    if (target instanceof HTMLElement && target.matches(".row")) linkTo(diffs, target);
  });
}
