// The one record of the reader's place: the file or row that is marked, which keys and links act on.
// Elements come and go as the page is drawn again, and each asks here whether it is the marked one.

/**
 * A file by its anchor, or one of its rows.
 * @typedef {{id: string, side?: number, row?: number}} Mark
 */

/**
 * Where each drawn row, pair of rows and marker stands. A marker has no row.
 * @type {WeakMap<Element, {item: number, side: number, row?: number}>}
 */
export const places = new WeakMap();

/** @type {Mark | undefined} */
let mark;

export function currentMark() {
  return mark;
}

/**
 * Takes a mark up again. It shows once its element is drawn, or is passed to markCurrent.
 * @param {Mark | undefined} earlier
 */
export function restoreMark(earlier) {
  for (const old of document.querySelectorAll("#diffs .current")) old.classList.remove("current");
  mark = earlier;
}

/**
 * The rows of a drawn item, of which the split view has two.
 * @param {Element} drawn
 */
export function rowsOf(drawn) {
  return drawn.matches(".pair") ? [...drawn.querySelectorAll(".row")] : [drawn];
}

/** @param {Element} target a file's card, or an item of its rows */
export function markCurrent(target) {
  const place = places.get(rowsOf(target).at(-1) ?? target);
  const id = target.closest(".file")?.id ?? "";
  restoreMark(place?.row === undefined ? { id } : { id, side: place.side, row: place.row });
  target.classList.add("current");
  document.dispatchEvent(new Event("marked"));
}

/**
 * Shows the mark on a file's card or an item of its rows that has just been drawn, if it is the marked one.
 * @param {string} id the file's anchor
 * @param {Element} drawn
 */
export function showMark(id, drawn) {
  if (mark?.id !== id) return;
  const { side, row } = mark;
  const isMarked = (/** @type {Element} */ one) => places.get(one)?.side === side && places.get(one)?.row === row;
  if (rowsOf(drawn).some(isMarked)) drawn.classList.add("current");
}
