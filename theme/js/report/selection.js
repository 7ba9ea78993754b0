// Which rows a selection spans. Only its two ends need to be drawn.

import { byId, closest } from "./dom.js";
import { itemsOfBox } from "./lazy.js";
import { places } from "./mark.js";
import { escaped } from "./row.js";
import { NEW, OLD, UNCHANGED } from "./sheet.js";

/** @import { Body } from "./body.js" */
/** @import { Diffs } from "./diffs.js" */
/** @import { Marker } from "./layout.js" */

/**
 * A row, or a gap between two rows.
 * @typedef {object} Piece
 * @property {number} [stored] the row's number in the store
 * @property {string} [selected] the part of it that is selected, if it is at an end of the selection
 * @property {boolean} [follows] in one version of the file, it comes right after the piece before it
 * @property {number} [hidden] how many rows the gap stands for
 */

/**
 * @param {Diffs} diffs
 * @param {Range} range
 * @returns {Piece[]}
 */
export function selectedPieces(diffs, range) {
  const files = [...byId("diffs").querySelectorAll(".file")].filter((file) => range.intersectsNode(file));
  const [first, last] = [files[0], files.at(-1)].map((file) => diffs.shown.findIndex((card) => card.element === file));
  const oneRow = closest(range.commonAncestorContainer, ".row");
  const side = oneRow ? (places.get(oneRow)?.side ?? NEW) : byId("diffs").dataset.side === "old" ? OLD : NEW;
  return diffs.shown.slice(first, last + 1).flatMap((card, at, cards) => {
    if (!card.isOpen || !card.body) return [];
    const isEnd = at === 0 || at === cards.length - 1;
    const span = isEnd && card.element ? spanIn(card.element, range) : { from: 0, to: card.body.layout.size };
    return piecesOf(card.body, span, side);
  });
}

/**
 * @typedef {{from: number, to: number, ends?: Map<string, string>}} Span
 * The items from one up to another. ends has the selected text of the outermost rows, by side and item.
 */

/**
 * @param {Element} file
 * @param {Range} range
 * @returns {Span}
 */
function spanIn(file, range) {
  const span = { from: Infinity, to: 0, ends: new Map() };
  for (const drawn of file.querySelectorAll(".row > :first-child, .lazy:empty")) {
    if (!range.intersectsNode(drawn)) continue;
    const place = places.get(/** @type {Element} */ (drawn.parentElement));
    const { from, to } = itemsOfBox(drawn) ?? { from: place?.item ?? 0, to: (place?.item ?? 0) + 1 };
    span.from = Math.min(span.from, from);
    span.to = Math.max(span.to, to);
    if (drawn.contains(range.startContainer) || drawn.contains(range.endContainer)) {
      span.ends.set(`${place?.side} ${from}`, selectedText(drawn, range));
    }
  }
  return span;
}

/**
 * @param {Element} code
 * @param {Range} range
 */
function selectedText(code, range) {
  let text = "";
  const walker = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node instanceof Text; node = walker.nextNode()) {
    if (!range.intersectsNode(node)) continue;
    const from = node === range.startContainer ? range.startOffset : 0;
    const part = node.data.slice(from, node === range.endContainer ? range.endOffset : undefined);
    text += (part && escaped.get(node)) || part;
  }
  return text;
}

/**
 * @param {Body} body
 * @param {Span} span
 * @param {number} splitSide the side to keep to in a split view
 */
function piecesOf({ layout, sheet }, { from, to, ends }, splitSide) {
  /** @type {Piece[]} */
  const pieces = [];
  let hidden = 0;
  /** The sides that the last row is on. */
  let lastSides = /** @type {number[]} */ ([]);
  for (let item = from; item < to; item++) {
    const part = layout.partAt(item);
    if (!("step" in part)) {
      hidden += hiddenBy(part);
      continue;
    }
    const { step } = part;
    const side = layout.split ? splitSide : part.sides[part.sides.length - 1];
    const offset = part.offset + item - part.at;
    if (offset >= step.size[step.state === UNCHANGED ? NEW : side]) continue;
    if (hidden > 0 && pieces.length > 0) pieces.push({ hidden });
    const sides = layout.split ? [side] : part.sides;
    pieces.push({
      stored: sheet.storedRow(step, side, offset),
      selected: ends?.get(`${side} ${item}`),
      follows: hidden === 0 && sides.some((one) => lastSides.includes(one)),
    });
    hidden = 0;
    lastSides = sides;
  }
  return pieces;
}

/** @param {Marker} marker */
function hiddenBy({ open, folded, gaps }) {
  if (open) return 0;
  const foldedRows = folded.reduce((sum, { size }) => sum + size[OLD] + size[NEW], 0);
  return gaps.reduce((sum, { from, to }) => sum + to - from, foldedRows);
}
