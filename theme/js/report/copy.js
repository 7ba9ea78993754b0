// Copying rows gives the package's exact text: no numbers, signs, markers or notes, and no inserted breaks.

import { byId, closest, selectedRows } from "./dom.js";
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

/**
 * The line ending between two selected rows.
 * @param {Element} code
 * @param {Element} [next]
 */
function between(code, next) {
  if (!next || (code.matches(".continues") && code.closest(".rows")?.contains(next))) return "";
  return code.querySelector(".cr") ? "\r\n" : "\n";
}

export function startCopy() {
  const diffs = byId("diffs");
  // In a split view, a selection keeps to the side where it began.
  diffs.addEventListener("pointerdown", ({ target }) => {
    const row = closest(target, ".pair > *");
    diffs.dataset.side = !row ? "" : row.previousElementSibling ? "new" : "old";
  });
  document.addEventListener("copy", (event) => {
    const range = selectedRows();
    if (!range) return;
    const otherSide = `.pair > :${diffs.dataset.side === "old" ? "last" : "first"}-child > *`;
    const inOneRow = closest(range.commonAncestorContainer, ".row");
    const codes = [...document.querySelectorAll(".row > :first-child")].filter(
      (code) => range.intersectsNode(code) && (inOneRow || !code.matches(otherSide)),
    );
    if (codes.length === 0) return;
    const text = codes.map((code, at) => selectedText(code, range) + between(code, codes[at + 1]));
    event.clipboardData?.setData("text/plain", text.join(""));
    event.preventDefault();
  });
}
