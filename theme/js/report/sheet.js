// A file as a walk through both of its sides, in steps. A row is a line, or a piece of a very long one.

import { lastUpTo } from "./numbers.js";

/** @import { SheetData } from "./catalog.js" */

export const OLD = 0;
export const NEW = 1;

export const UNCHANGED = 0;
export const TO_READ = 1;
export const LEFT_OUT = 2;
/** From here up, a state is this plus the index of a fold. */
export const FOLDED = 3;

/** The unchanged rows that are shown on each side of a change. */
export const CONTEXT = 3;

/**
 * @typedef {object} Step
 * @property {number} index
 * @property {number} state
 * @property {number[]} start its first row, by side
 * @property {number[]} size its number of rows, by side
 * @property {number} stored its first row in the store
 *
 * @typedef {{side: number, row: number, class: string, text: string, links: {text: string, href: string}[]}} Note
 */

/** @param {SheetData} data */
function readNotes({ notes: numbers = [], phrases = [] }) {
  /** @type {Note[]} */
  const notes = [];
  for (let at = 0; at < numbers.length; ) {
    const [side, row, className, text, count] = numbers.slice(at, at + 5);
    const links = [];
    for (at += 5; links.length < count; at += 3) {
      const [name, address, line] = numbers.slice(at, at + 3);
      links.push({ text: phrases[name] + (line ? `:${line}` : ""), href: phrases[address] + (line || "") });
    }
    notes.push({ side, row, class: phrases[className], text: phrases[text], links });
  }
  return notes;
}

export class Sheet {
  /** @type {Step[] | undefined} */
  #steps;
  /** @type {Note[] | undefined} */
  #notes;

  /** @param {SheetData} data */
  constructor(data) {
    this.data = data;
    this.noun = data.broken[OLD].length + data.broken[NEW].length > 0 ? "row" : "line";
  }

  get steps() {
    if (this.#steps) return this.#steps;
    this.#steps = [];
    const numbers = this.data.steps;
    for (let at = 0, old = 0, next = 0, stored = this.data.first; at < numbers.length; at += 4) {
      const [state, olds, news] = [numbers[at], numbers[at + 2], numbers[at + 3]];
      old += numbers[at + 1];
      const step = { index: at / 4, state, start: [old, next], size: [olds, news], stored };
      this.#steps.push(step);
      old += olds;
      next += news;
      stored += this.storedSize(step);
    }
    return this.#steps;
  }

  /** @param {Step} step */
  storedSize({ state, size }) {
    if (state !== UNCHANGED) return size[OLD] + size[NEW];
    return this.data.sparse ? Math.min(size[NEW], 2 * CONTEXT) : size[NEW];
  }

  /**
   * Where the store holds a row of a step.
   * @param {Step} step
   * @param {number} side
   * @param {number} offset
   */
  storedRow(step, side, offset) {
    if (step.state !== UNCHANGED) return step.stored + (side === NEW ? step.size[OLD] : 0) + offset;
    return step.stored + (offset < CONTEXT ? offset : offset - step.size[NEW] + this.storedSize(step));
  }

  /**
   * The inverse of storedRow.
   * @param {number} stored
   */
  placeOfStored(stored) {
    const step = this.steps[lastUpTo(this.steps, (step) => step.stored, stored)];
    let offset = stored - step.stored;
    if (step.state === UNCHANGED) offset += offset < CONTEXT ? 0 : step.size[NEW] - this.storedSize(step);
    else if (offset < step.size[OLD]) return { side: OLD, row: step.start[OLD] + offset };
    else offset -= step.size[OLD];
    return { side: NEW, row: step.start[NEW] + offset };
  }

  /**
   * @param {number} side
   * @param {number} row
   */
  stepOf(side, row) {
    return this.steps.find(({ start, size }) => row >= start[side] && row < start[side] + size[side]);
  }

  /**
   * The line that a row is part of, from 0, and whether the row starts it.
   * @param {number} side
   * @param {number} row
   */
  lineOf(side, row) {
    const broken = this.data.broken[side];
    const [line, first, count] = broken[lastUpTo(broken, (entry) => entry[1], row)] ?? [0, 0, 1];
    return { line: line + Math.max(0, row - first - count + 1), starts: row === first || row >= first + count };
  }

  /**
   * The first row of a line.
   * @param {number} side
   * @param {number} line
   */
  rowOf(side, line) {
    const broken = this.data.broken[side];
    const [before, first, count] = broken[lastUpTo(broken, (entry) => entry[0], line - 1)] ?? [-1, -1, 1];
    return first + count + line - before - 1;
  }

  /**
   * The column at which a row starts, from 1, or 0 if the row is all of its line.
   * @param {number} side
   * @param {number} row
   */
  columnOf(side, row) {
    const broken = this.data.broken[side];
    const entry = broken[lastUpTo(broken, (entry) => entry[1], row)];
    if (!entry || entry[2] === 1 || row >= entry[1] + entry[2]) return 0;
    return entry.slice(3, 3 + row - entry[1]).reduce((sum, width) => sum + width, 1);
  }

  /**
   * The row that a link to a line leads to: the one with the column, or without one the first that changed.
   * @param {number} side
   * @param {number} line
   * @param {number} column from 1, or 0
   */
  rowToShow(side, line, column) {
    const [first, end] = [this.rowOf(side, line), this.rowOf(side, line + 1)];
    if (column > 0) {
      const rows = Array.from({ length: end - first }, (_, i) => first + i);
      return first + lastUpTo(rows, (row) => this.columnOf(side, row), column);
    }
    const changed = this.steps.find(
      ({ state, start, size }) =>
        state !== UNCHANGED && size[side] > 0 && start[side] < end && start[side] + size[side] > first,
    );
    return Math.max(first, changed?.start[side] ?? 0);
  }

  /**
   * @param {number} side
   * @param {number} row
   * @param {number} rows
   * @returns {Note[]}
   */
  notesIn(side, row, rows) {
    this.#notes ??= readNotes(this.data);
    const notes = this.#notes;
    const from = (/** @type {number} */ row) =>
      1 + lastUpTo(notes, (note) => note.side * 2 ** 32 + note.row, side * 2 ** 32 + row - 1);
    return notes.slice(from(row), from(row + rows));
  }

  /** @param {number} oldRow */
  headingAt(oldRow) {
    const headings = this.data.headings ?? [];
    return headings[lastUpTo(headings, (heading) => heading.row, oldRow)]?.text ?? "";
  }
}
