// What the reader has on the screen.

import { byId, closest } from "./dom.js";
import { places } from "./mark.js";

/**
 * A file or one of its rows, and how far down the screen it stands.
 * @typedef {{id: string, side?: number, row?: number, top: number}} Spot
 */

/**
 * Whether any of an element shows, under what sticks to the top of the screen.
 * @param {Element} target
 */
function onScreen(target) {
  const header = target.closest(".rows")?.parentElement?.firstElementChild;
  const top = Math.max(...[byId("toolbar"), header].map((bar) => bar?.getBoundingClientRect().bottom ?? 0));
  const box = target.getBoundingClientRect();
  return box.bottom > top + 1 && box.top < innerHeight;
}

/**
 * @param {Element} parent
 * @param {string} selector
 */
function shownIn(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)].filter(onScreen));
}

/**
 * Where the reader is: at the focus or else the marked line, if on the screen, or else at the screen's top.
 * A file's header counts only while the file's start shows too.
 * @returns {{file?: HTMLElement, drawn?: HTMLElement, chosen: boolean}}
 */
export function here() {
  const diffs = byId("diffs");
  const mark = [document.activeElement, diffs.querySelector(".current")].find(
    (target) => target && diffs.contains(target) && onScreen(target),
  );
  const file = closest(mark ?? null, ".file") ?? shownIn(diffs, ".file")[0];
  const drawn = closest(mark ?? null, ".row, .pair, .marker") ?? undefined;
  if (drawn || !file || (mark && startShows(file))) return { file, drawn, chosen: Boolean(mark) };
  return { file, drawn: shownIn(file, ".row")[0], chosen: false };
}

/** @param {Element} file */
export function startShows(file) {
  return file.getBoundingClientRect().top > byId("toolbar").getBoundingClientRect().bottom - 2;
}

/**
 * What must stay in its place when the rows change: the row nearest to the one that the reader chose,
 * or else the changed row nearest to the middle of the screen, or else a file.
 * @param {HTMLElement} [within] a file
 * @returns {Spot | undefined}
 */
export function spotToKeep(within) {
  const { file, drawn, chosen } = here();
  const rows = (within ? [within] : shownIn(byId("diffs"), ".file")).flatMap((file) => shownIn(file, ".row"));
  const changed = rows.filter((row) => row.matches(".ins, .del"));
  const aim = chosen ? (drawn ?? file)?.getBoundingClientRect().top : undefined;
  const distance = (/** @type {Element} */ row) => Math.abs(row.getBoundingClientRect().top - (aim ?? innerHeight / 2));
  const [row] = (chosen || changed.length === 0 ? rows : changed).sort((a, b) => distance(a) - distance(b));
  const target = (chosen && !drawn && !within ? file : row) ?? within ?? file;
  if (!target) return undefined;
  const place = places.get(target);
  const { top } = target.getBoundingClientRect();
  return { id: closest(target, ".file")?.id ?? "", side: place?.side, row: place?.row, top };
}
