// Marks the search's matches in the rows that are drawn.

import { byId, element } from "./dom.js";

const codeSelector = ".row > :first-child";

/**
 * @param {Element} code
 * @param {RegExp} pattern
 */
function rangesIn(code, pattern) {
  return [...code.textContent.matchAll(pattern)].map((match) => {
    const range = new Range();
    const [start, end] = [match.index, match.index + match[0].length];
    const walker = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
    for (let at = 0, node = walker.nextNode(); node instanceof Text && at < end; node = walker.nextNode()) {
      if (at <= start) range.setStart(node, Math.min(start - at, node.length));
      range.setEnd(node, Math.min(end - at, node.length));
      at += node.length;
    }
    return range;
  });
}

/**
 * Colours ranges, and no longer those that had the name before.
 * @param {"found" | "current"} name
 * @param {Range[]} ranges
 */
function paint(name, ranges) {
  if (!CSS.highlights) return paintOver(name, ranges);
  const highlight = Object.assign(new Highlight(), { priority: name === "current" ? 1 : 0 });
  for (const range of ranges) highlight.add(range);
  CSS.highlights.set(name, highlight);
}

/**
 * Lays boxes over the text, for Firefox before 140. They leave the text's nodes, and so a selection, alone.
 * @param {string} name
 * @param {Range[]} ranges
 */
function paintOver(name, ranges) {
  for (const box of byId("diffs").querySelectorAll(`.match-${name}`)) box.remove();
  const measured = ranges.flatMap((range) => {
    const code = range.startContainer.parentElement?.closest(codeSelector);
    const origin = code?.getBoundingClientRect() ?? new DOMRect();
    return [...range.getClientRects()].map(({ x, y, width, height }) => {
      const cssText = `left:${x - origin.x}px;top:${y - origin.y}px;width:${width}px;height:${height}px`;
      return { code, cssText };
    });
  });
  for (const { code, cssText } of measured) {
    const box = element("i", `match-${name}`);
    box.style.cssText = cssText;
    code?.append(box);
  }
}

/** @param {RegExp} [pattern] none clears the marks */
export function markMatches(pattern) {
  const codes = [...byId("diffs").querySelectorAll(codeSelector)];
  paint("found", pattern ? codes.flatMap((code) => rangesIn(code, pattern)) : []);
  if (!pattern) paint("current", []);
}

/**
 * @param {Element} drawn a row, or a pair of them
 * @param {number} side
 * @param {RegExp} pattern
 * @param {number} index among the matches in the row
 */
export function markCurrentMatch(drawn, side, pattern, index) {
  const codes = drawn.querySelectorAll(codeSelector);
  const code = codes[Math.min(side, codes.length - 1)];
  paint("current", code ? rangesIn(code, pattern).slice(index, index + 1) : []);
}
