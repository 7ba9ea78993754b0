// Copying rows gives the package's exact text: no numbers, signs or notes, and no inserted breaks.
// The text comes from the store, since most rows of a long selection are not drawn.

import { blockOf, loadedBlockOf } from "./blocks.js";
import { byId, closest, selectedRows } from "./dom.js";
import { notify } from "./notice.js";
import { count } from "./numbers.js";
import { textOfRow } from "./row.js";
import { selectedPieces } from "./selection.js";

/** @import { Block } from "./blocks.js" */
/** @import { Diffs } from "./diffs.js" */
/** @import { Piece } from "./selection.js" */

/**
 * @param {Piece[]} pieces
 * @param {(Block | undefined)[]} blocks of each piece that is a row
 */
function joinPieces(pieces, blocks) {
  const texts = pieces.map((piece, at) => {
    const block = blocks[at];
    if (!block) return `[${count(piece.hidden ?? 0, "line")} not shown]\n`;
    const { text, ending } = textOfRow(block, piece.stored ?? 0);
    const next = pieces[at + 1];
    const goesOn = ending === "" && next?.follows;
    return (piece.selected ?? text) + (!next || goesOn ? "" : ending || "\n");
  });
  return texts.join("");
}

/** @param {Diffs} diffs */
export function startCopy(diffs) {
  const container = byId("diffs");
  // In a split view, a selection keeps to the side where it began.
  container.addEventListener("pointerdown", ({ target }) => {
    const row = closest(target, ".pair > *");
    container.dataset.side = !row ? "" : row.previousElementSibling ? "new" : "old";
  });

  /** The selection's text, if it had to be inflated first. */
  let prepared = "";
  document.addEventListener("selectionchange", () => {
    prepared = "";
  });

  /** @param {Piece[]} pieces */
  const copyOnceInflated = async (pieces) => {
    const blocks = await Promise.all(pieces.map(({ stored }) => (stored === undefined ? undefined : blockOf(stored))));
    prepared = joinPieces(pieces, blocks);
    try {
      await navigator.clipboard.writeText(prepared);
      notify("");
    } catch {
      notify("Nothing is copied yet: the selection had to be unpacked first. Copy it again.");
    }
  };

  document.addEventListener("copy", (event) => {
    const range = selectedRows();
    if (!range) {
      const undrawn = container.querySelector("[aria-busy]");
      if (undrawn && getSelection()?.containsNode(undrawn)) {
        notify("Only the rows that are drawn were copied. Start the selection in a row to copy all that it spans.");
      }
      return;
    }
    const pieces = selectedPieces(diffs, range);
    if (pieces.length === 0) return;
    event.preventDefault();
    const blocks = pieces.map(({ stored }) => (stored === undefined ? undefined : loadedBlockOf(stored)));
    const isAtHand = pieces.every(({ stored }, at) => stored === undefined || blocks[at]);
    if (isAtHand || prepared) event.clipboardData?.setData("text/plain", prepared || joinPieces(pieces, blocks));
    else copyOnceInflated(pieces);
  });
}
