// Marks the search's matches in the rows that are drawn. A match may run on through the rows of a long line.

import { byId, element } from "./dom.js";
import { NEW, OLD } from "./sheet.js";

const codeSelector = ".row > :first-child";

/**
 * One side's drawn lines in a file's rows, each as the elements that hold its code.
 * @param {Element} rows
 * @param {number} side
 */
function linesIn(rows, side) {
  /** @type {Element[][]} */
  const lines = [];
  let goesOn = false;
  for (const drawn of rows.querySelectorAll(`.row[data-${side === OLD ? "old" : "new"}], .marker, .lazy:empty`)) {
    const code = drawn.matches(".row") ? drawn.firstElementChild : null;
    if (code && goesOn) lines[lines.length - 1].push(code);
    else if (code) lines.push([code]);
    goesOn = code?.matches(".continues") ?? false;
  }
  return lines;
}

/**
 * The matches in a line, each as one range for every piece of text that it covers.
 * @param {Element[]} codes
 * @param {RegExp} pattern
 */
function matchesIn(codes, pattern) {
  const texts = codes.map((code) => code.textContent);
  let [at, offset] = [0, 0]; // a row, and where it starts in the line
  return [...texts.join("").matchAll(pattern)].map((match) => {
    const end = match.index + match[0].length;
    while (offset + texts[at].length <= match.index) offset += texts[at++].length;
    const ranges = [];
    for (let row = at, start = offset; start < end; start += texts[row++].length) {
      ranges.push(rangeIn(codes[row], Math.max(0, match.index - start), end - start));
    }
    return ranges;
  });
}

/**
 * @param {Element} code
 * @param {number} start
 * @param {number} end may lie past the end of its text
 */
function rangeIn(code, start, end) {
  const range = new Range();
  const walker = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
  for (let at = 0, node = walker.nextNode(); node instanceof Text && at < end; node = walker.nextNode()) {
    if (at <= start) range.setStart(node, Math.min(start - at, node.length));
    range.setEnd(node, Math.min(end - at, node.length));
    at += node.length;
  }
  return range;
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
  if (!pattern) {
    paint("found", []);
    paint("current", []);
    return;
  }
  const isOldOnly = (/** @type {Range} */ range) => range.startContainer.parentElement?.closest(".row:not([data-new])");
  const found = [...byId("diffs").querySelectorAll(".rows")].flatMap((rows) => {
    const [old, now] = [OLD, NEW].map((side) => linesIn(rows, side).flatMap((codes) => matchesIn(codes, pattern)));
    return [...old.filter((ranges) => ranges.some(isOldOnly)), ...now].flat();
  });
  paint("found", found);
}

/**
 * @param {Element} drawn the row, or the pair of rows, in which the match starts
 * @param {RegExp} pattern
 * @param {{side: number, index: number}} match its index is among that side's matches that start in the row
 */
export function markCurrentMatch(drawn, pattern, { side, index }) {
  const line = linesIn(drawn.closest(".rows") ?? drawn, side).find((codes) =>
    codes.some((code) => drawn.contains(code)),
  );
  const startingHere = matchesIn(line ?? [], pattern).filter(([first]) => drawn.contains(first.startContainer));
  paint("current", startingHere[index] ?? []);
}
