// Addresses of files and lines: #f-DIGEST, with -L12 for an old line or -R12 for a new one,
// and then C345 for a column of a line that takes several rows.

import { keepPlaceInHistory, replaceAddress } from "../base/history.js";
import { byId, closest, focus } from "./dom.js";
import { linkedFilter } from "./filter.js";
import { currentMark, markCurrent, places, rowsOf } from "./mark.js";
import { notify } from "./notice.js";
import { number } from "./numbers.js";
import { spotToKeep } from "./screen.js";
import { LEFT_OUT, NEW, OLD } from "./sheet.js";

/** @import { Diffs } from "./diffs.js" */
/** @import { Mark } from "./mark.js" */
/** @import { Spot } from "./screen.js" */

/**
 * @param {string} id a file's anchor
 * @param {number} side
 * @param {number} line from 0
 */
export function lineAddress(id, side, line, column = 0) {
  return `#${id}-${side === OLD ? "L" : "R"}${line + 1}${column ? `C${column}` : ""}`;
}

/**
 * Goes to the file or line that the page's address names, or says why not.
 * @param {Diffs} diffs
 */
async function followAddress(diffs) {
  const [, id, letter, line, column = 0] = location.hash.match(/^#(f-\w+)(?:-([LR])(\d+)(?:C(\d+))?)?$/) ?? [];
  const card = diffs.byId.get(id);
  if (!location.hash.startsWith("#f-")) return;
  const repacked = document.querySelector("#repacked:has(:target)");
  repacked?.setAttribute("open", "");
  notify(card || repacked ? "" : "The linked file is not in this report.");
  if (!card) return;
  const [side, sheet] = [letter === "L" ? OLD : NEW, card.exact?.sheet];
  const row = letter && sheet ? sheet.rowToShow(side, Number(line) - 1, Number(column)) : -1;
  const exists = Number(line) > 0 && sheet?.stepOf(side, row);
  if (exists) card.showExact();
  const target = await diffs.goTo(card, exists ? { side, row } : undefined);
  if (!letter || (exists && !target.matches(".marker"))) return;
  const what = `Line ${number(Number(line))} of the ${side === OLD ? "old" : "new"} ${card.data.path}`;
  notify(exists ? `${what} is unchanged, and this page leaves it out.` : `${what} is not in this report.`);
}

/**
 * Shows what an entry of the history stands for: the place where the reader left it, or else its address.
 * @param {Diffs} diffs
 * @param {{scrollY: number, spot?: Spot, mark?: Mark} | null} left
 */
async function showEntry(diffs, left) {
  if (diffs.query !== linkedFilter()) await diffs.filter(linkedFilter());
  if (!left && location.hash) return followAddress(diffs);
  notify("");
  if (!(await diffs.restore(left?.mark, left?.spot))) scrollTo(0, left?.scrollY ?? 0);
}

/**
 * Draws the files for the first time.
 * @param {Diffs} diffs
 */
export async function showFirstEntry(diffs) {
  const left = history.state;
  await diffs.filter(linkedFilter());
  await (left ? showEntry(diffs, left) : followAddress(diffs));
}

/**
 * Puts the address of a drawn row, or else of its file, in the address bar.
 * @param {Diffs} diffs
 * @param {HTMLElement} drawn
 */
export function linkTo(diffs, drawn) {
  const card = diffs.byId.get(closest(drawn, ".file")?.id ?? "");
  if (!card) return;
  const rowElement = rowsOf(drawn).at(-1);
  const { side = NEW, row = undefined } = (rowElement && places.get(rowElement)) ?? {};
  const [{ id }, sheet] = [card.data, card.body?.sheet];
  const isLine = sheet && row !== undefined && sheet.stepOf(side, row)?.state !== LEFT_OUT;
  replaceAddress({
    hash: isLine ? lineAddress(id, side, sheet.lineOf(side, row).line, sheet.columnOf(side, row)) : id,
  });
  markCurrent(drawn);
  focus(drawn);
}

/** @param {Diffs} diffs */
export function startLinks(diffs) {
  const container = byId("diffs");
  const notePlace = keepPlaceInHistory(() => {
    const isAmongFiles = container.getBoundingClientRect().top < 0;
    return { scrollY, spot: isAmongFiles ? spotToKeep() : undefined, mark: currentMark() };
  });
  document.addEventListener("marked", notePlace);
  let arrival = 0;
  // Following a link fires this too, with no state yet. The browser then scrolls by itself, so we wait.
  addEventListener("popstate", ({ state }) => {
    clearTimeout(arrival);
    arrival = setTimeout(() => showEntry(diffs, state));
  });
  document.addEventListener("click", (event) => {
    // A link to the present address would keep the entry, and with it the place.
    if (!location.hash.startsWith("#f-") || closest(event.target, "a")?.getAttribute("href") !== location.hash) return;
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    followAddress(diffs);
  });
  container.addEventListener("click", ({ target }) => {
    // Only a row's numbers are the row itself; its code is a child.
    if (target instanceof HTMLElement && target.matches(".row") && getSelection()?.isCollapsed) linkTo(diffs, target);
  });
}
