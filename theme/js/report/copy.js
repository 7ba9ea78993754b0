// Copying rows gives the package's exact text: no numbers, signs, markers or notes, and no inserted breaks.

import { byId, closest } from "./dom.js";
import { escaped } from "./row.js";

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

export function startCopy() {
  const diffs = byId("diffs");
  // In a split view, a selection keeps to the side where it began.
  diffs.addEventListener("pointerdown", ({ target }) => {
    const row = closest(target, ".pair > *");
    diffs.dataset.side = !row ? "" : row.previousElementSibling ? "new" : "old";
  });
  document.addEventListener("copy", (event) => {
    const selection = getSelection();
    if (!selection || selection.isCollapsed) return;
    const range = selection.getRangeAt(0);
    const rows = closest(range.commonAncestorContainer, ".rows");
    const otherSide = `.pair > :${diffs.dataset.side === "old" ? "last" : "first"}-child > *`;
    const inOneRow = closest(range.commonAncestorContainer, ".row");
    const codes = [...(rows?.querySelectorAll(".row > :first-child") ?? [])].filter(
      (code) => range.intersectsNode(code) && (inOneRow || !code.matches(otherSide)),
    );
    if (codes.length === 0) return;
    const ending = (/** @type {Element} */ code) => (code === codes.at(-1) || code.matches(".continues") ? "" : "\n");
    event.clipboardData?.setData("text/plain", codes.map((code) => selectedText(code, range) + ending(code)).join(""));
    event.preventDefault();
  });
}
