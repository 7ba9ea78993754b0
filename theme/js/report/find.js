// Finds text in the store, without drawing anything.

import { blockElements, blockIndexOf, loadBlock } from "./blocks.js";
import { lastUpTo } from "./numbers.js";
import { CONTEXT, NEW, OLD, UNCHANGED } from "./sheet.js";

/** @import { Sheet, Step } from "./sheet.js" */

/**
 * @typedef {object} Match
 * @property {number} stored the row in which it starts
 * @property {number} side
 * @property {number} index among that side's matches that start in the row
 *
 * Stored rows from first up to end.
 * @typedef {{first: number, end: number, isChanged: boolean}} Stretch
 */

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
 * The searched rows of an unchanged step: all that are stored, or else the context at its ends.
 * @param {Sheet} sheet
 * @param {Step} step
 * @param {boolean} unchangedToo
 * @returns {{head: number, tail: number}} how many rows at each end
 */
function searchedEnds(sheet, step, unchangedToo) {
  const rows = step.size[NEW];
  const most = sheet.storedSize(step) < rows ? CONTEXT : rows;
  if (unchangedToo) return { head: most, tail: most };
  // The step may start or end in the middle of a changed line.
  const [from, to] = [step.start[NEW], step.start[NEW] + rows];
  const [after, before] = [sheet.lineOf(NEW, from), sheet.lineOf(NEW, to)];
  const head = sheet.rowOf(NEW, after.line + (after.starts ? 0 : 1) + CONTEXT) - from;
  const tail = to - sheet.rowOf(NEW, Math.max(0, before.line - CONTEXT));
  return {
    head: step.index > 0 ? Math.min(head, most) : 0,
    tail: step.index < sheet.steps.length - 1 ? Math.min(tail, most) : 0,
  };
}

/**
 * The searched rows of one side, as passages whose rows follow each other in that version of the file.
 * The store has another order, so a match in it could run from a removed row into an added one.
 * @param {Sheet} sheet
 * @param {number} side
 * @param {boolean} unchangedToo
 */
function passagesOf(sheet, side, unchangedToo) {
  /** @type {Stretch[][]} */
  const passages = [[]];
  /** @type {(first: number, rows: number, isChanged: boolean) => void} */
  const add = (first, rows, isChanged) => {
    if (rows > 0) passages[passages.length - 1].push({ first, end: first + rows, isChanged });
  };
  for (const step of sheet.steps) {
    if (step.state !== UNCHANGED) {
      add(sheet.storedRow(step, side, 0), step.size[side], true);
      continue;
    }
    // On the old side, they matter only where a changed line goes on in them.
    const { head, tail } =
      side === OLD && sheet.noun === "line" ? { head: 0, tail: 0 } : searchedEnds(sheet, step, unchangedToo);
    const stored = sheet.storedSize(step);
    if (head + tail >= step.size[NEW]) {
      add(step.stored, stored, false);
      continue;
    }
    add(step.stored, head, false);
    passages.push([]);
    add(step.stored + stored - tail, tail, false);
  }
  return passages;
}

/** The text of stored rows. It holds the blocks of one sheet at a time. */
class StoredText {
  /** @type {{first: number, text: string, starts: number[]}[]} */
  #blocks = [];
  #firstIndex = 0;

  /** @param {Sheet} sheet */
  async load(sheet) {
    const last = sheet.steps[sheet.steps.length - 1];
    const [from, to] = [sheet.data.first, last.stored + sheet.storedSize(last) - 1].map(blockIndexOf);
    const blocks = [];
    for (let index = from; index <= to; index++) {
      for (let ahead = index; ahead < Math.min(index + readAhead, blockElements.length); ahead++) loadBlock(ahead);
      const { first, text, starts } = await loadBlock(index);
      blocks.push(this.#blocks[index - this.#firstIndex] ?? { first, text: bytewise.decode(text), starts });
    }
    this.#blocks = blocks;
    this.#firstIndex = from;
  }

  /** @param {Stretch} stretch */
  textOf({ first, end }) {
    let text = "";
    for (let row = first; row < end; ) {
      const block = this.#blockOf(row);
      const stop = Math.min(end - block.first, block.starts.length - 1);
      text += block.text.slice(block.starts[row - block.first], block.starts[stop]);
      row = block.first + stop;
    }
    return text;
  }

  /** @param {number} row */
  lengthOf(row) {
    const { first, starts } = this.#blockOf(row);
    return starts[row - first + 1] - starts[row - first];
  }

  /** @param {number} row */
  #blockOf(row) {
    return this.#blocks[lastUpTo(this.#blocks, (block) => block.first, row)];
  }
}

/**
 * @param {Stretch[]} passage
 * @param {number} side
 * @param {StoredText} store
 * @param {RegExp} pattern
 * @param {Match[]} matches to add to
 */
function findInPassage(passage, side, store, pattern, matches) {
  const texts = passage.map((stretch) => store.textOf(stretch));
  // The walk stands in one stretch and one row, each of which starts at some offset of the passage.
  let [at, stretchStart, row, rowStart, index] = [0, 0, passage[0]?.first, 0, 0];
  for (const { index: start, 0: found } of texts.join("").matchAll(pattern)) {
    while (stretchStart + texts[at].length <= start) {
      stretchStart += texts[at++].length;
      [row, rowStart, index] = [passage[at].first, stretchStart, 0];
    }
    while (rowStart + store.lengthOf(row) <= start) {
      rowStart += store.lengthOf(row++);
      index = 0;
    }
    // What lies wholly in unchanged rows is found on the new side.
    const leavesStretch = start + found.length > stretchStart + texts[at].length;
    if (side === NEW || passage[at].isChanged || (leavesStretch && passage[at + 1].isChanged)) {
      matches.push({ stored: row, side, index });
    }
    index++;
  }
}

/**
 * Every match, in the order of the store and ignoring case.
 * @param {Sheet[]} sheets in the store's order
 * @param {string} query
 * @param {boolean} unchangedToo search beyond the context of each change
 * @param {AbortSignal} signal ends the search early
 */
export async function find(sheets, query, unchangedToo, signal) {
  const pattern = bytePattern(query);
  const store = new StoredText();
  /** @type {Match[]} */
  const matches = [];
  for (const sheet of sheets) {
    if (signal.aborted) break;
    await store.load(sheet);
    for (const side of [OLD, NEW]) {
      for (const passage of passagesOf(sheet, side, unchangedToo))
        findInPassage(passage, side, store, pattern, matches);
    }
  }
  return matches.sort((a, b) => a.stored - b.stored);
}
