// Finds text in the store, without drawing anything.

import { blockElements, loadBlock } from "./blocks.js";
import { lastUpTo } from "./numbers.js";
import { CONTEXT, NEW, UNCHANGED } from "./sheet.js";

/** @import { Sheet } from "./sheet.js" */

/** Gives each byte a character of its own, so that a match's index is its offset in the block. */
const bytewise = new TextDecoder("latin1");

/** How many blocks are inflated ahead of the search. */
const readAhead = 4;

/** @param {string} text */
export function escapeRegExp(text) {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** @param {string} query */
function bytePattern(query) {
  const spell = (/** @type {string} */ character) => escapeRegExp(bytewise.decode(new TextEncoder().encode(character)));
  const cases = [...query].map((character) => {
    const forms = new Set([character, character.toLowerCase(), character.toUpperCase()]);
    return `(?:${[...forms].map(spell).join("|")})`;
  });
  return new RegExp(cases.join(""), "g");
}

/**
 * The stored rows of the changed lines and their context, as ascending [first, end] pairs.
 * @param {Sheet[]} sheets
 * @param {boolean} unchangedToo
 */
function searchedRows(sheets, unchangedToo) {
  /** @type {number[][]} */
  const ranges = [];
  /** @type {(first: number, end: number) => void} */
  const add = (first, end) => {
    const last = ranges.at(-1);
    if (last && first <= last[1]) last[1] = end;
    else ranges.push([first, end]);
  };
  for (const sheet of sheets) {
    for (const step of sheet.steps) {
      const [first, end] = [step.stored, step.stored + sheet.storedSize(step)];
      if (unchangedToo || step.state !== UNCHANGED) {
        add(first, end);
        continue;
      }
      // The step may start or end in the middle of a changed line.
      const [from, to] = [step.start[NEW], step.start[NEW] + step.size[NEW]];
      const [after, before] = [sheet.lineOf(NEW, from), sheet.lineOf(NEW, to)];
      const head = sheet.rowOf(NEW, after.line + (after.starts ? 0 : 1) + CONTEXT) - from;
      const tail = to - sheet.rowOf(NEW, Math.max(0, before.line - CONTEXT));
      if (step.index > 0) add(first, Math.min(first + head, end));
      if (step.index < sheet.steps.length - 1) add(Math.max(first, end - tail), end);
    }
  }
  return ranges;
}

/**
 * The stored row of every match, in order and ignoring case.
 * @param {Sheet[]} sheets in the store's order
 * @param {string} query
 * @param {boolean} unchangedToo search beyond the context of each change
 * @param {AbortSignal} signal ends the search early
 */
export async function find(sheets, query, unchangedToo, signal) {
  const pattern = bytePattern(query);
  const ranges = searchedRows(sheets, unchangedToo);
  /** @type {number[]} */
  const matches = [];
  for (let index = 0; index < blockElements.length && !signal.aborted; index++) {
    for (let ahead = index; ahead < Math.min(index + readAhead, blockElements.length); ahead++) loadBlock(ahead);
    const { first, text, starts } = await loadBlock(index);
    const [haystack, end] = [bytewise.decode(text), first + starts.length - 1];
    const firstRange = lastUpTo(ranges, (range) => range[0], first);
    for (let at = Math.max(0, firstRange); ranges[at]?.[0] < end; at++) {
      let row = Math.max(ranges[at][0] - first, 0);
      const [from, to] = [starts[row], starts[Math.max(row, Math.min(ranges[at][1], end) - first)]];
      for (const match of haystack.slice(from, to).matchAll(pattern)) {
        while (starts[row + 1] <= from + match.index) row++;
        matches.push(first + row);
      }
    }
  }
  return matches;
}
