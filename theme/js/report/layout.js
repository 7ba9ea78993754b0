// Decides which rows of a sheet show, and puts one marker for all that lies between them.
// With nothing opened, this is the layout of the plain rows in render/web/internal/sheet.

import { lastUpTo } from "./numbers.js";
import { CONTEXT, FOLDED, LEFT_OUT, NEW, OLD, TO_READ, UNCHANGED } from "./sheet.js";

/** @import { Sheet, Step } from "./sheet.js" */

/**
 * What the reader has opened in one sheet.
 * @typedef {object} Opened
 * @property {Map<number, number>} folds from the first step of each opened marker to its last
 * @property {Map<number, {head: number, tail: number}>} context the rows shown at each end of an unchanged step
 * @property {Map<number, number>} around a row to show in the middle of an unchanged step
 * @property {boolean} everything
 *
 * A layout is a list of items, each one row high. A part is a run of items from `at` on.
 * @typedef {{at: number, size: number, step: Step, offset: number, sides: number[], startsChange: boolean}} Rows
 * @typedef {object} Marker
 * @property {number} at
 * @property {Step[]} folded
 * @property {Gap[]} gaps
 * @property {string} heading
 * @property {boolean} open it stands above the folded rows that it has opened
 *
 * @typedef {{step: Step, from: number, to: number}} Gap hidden rows of an unchanged step
 */

const bothSides = [OLD, NEW];

/** @returns {Opened} */
export function nothingOpened() {
  return { folds: new Map(), context: new Map(), around: new Map(), everything: false };
}

export class Layout {
  /** @type {(Rows | Marker)[]} */
  parts = [];
  size = 0;
  /** @type {Marker} */
  #hidden = { at: 0, folded: [], gaps: [], heading: "", open: false };

  /**
   * @param {Sheet} sheet
   * @param {Opened} opened
   * @param {{split: boolean, whole: boolean}} settings
   */
  constructor(sheet, opened, { split, whole }) {
    this.sheet = sheet;
    // An added or deleted file would leave half of a split view empty.
    this.split = split && sheet.steps.some((step) => step.size[OLD]) && sheet.steps.some((step) => step.size[NEW]);
    const unfolded = whole || opened.everything;
    const { steps } = sheet;
    const shows = steps.map(
      ({ state }) => state === TO_READ || (state === LEFT_OUT ? !whole : state >= FOLDED && unfolded),
    );
    for (const [first, last] of opened.folds) {
      for (let i = first; i <= last; i++) shows[i] ||= steps[i].state >= FOLDED;
    }
    /**
     * An edit gets its context if any of it shows.
     * @type {(i: number, direction: number) => boolean}
     */
    const editShows = (i, direction) => {
      let next = i + direction;
      while (!shows[next] && steps[next]?.state > UNCHANGED) next += direction;
      return shows[next];
    };
    for (let i = 0; i < steps.length; i++) {
      const step = steps[i];
      if (step.state === UNCHANGED) {
        this.#addUnchanged(step, editShows(i, -1), editShows(i, 1), opened);
      } else if (shows[i]) {
        const last = unfolded ? undefined : opened.folds.get(i);
        this.#addMarker(sheet.headingAt(step.start[OLD]));
        if (last !== undefined) {
          const folded = steps.slice(i, last + 1).filter(({ state }) => state >= FOLDED);
          this.parts.push({ at: this.size++, folded, gaps: [], heading: "", open: true });
        }
        // The whole diff joins all adjacent changes, as git does. Otherwise folded rows keep to themselves.
        const joins = (/** @type {number} */ state) =>
          whole || state === step.state || Math.min(state, step.state) >= FOLDED;
        while (shows[i + 1] && joins(steps[i + 1].state)) i++;
        this.#addChange(steps.slice(step.index, i + 1));
      } else if (step.state >= FOLDED) {
        this.#hidden.folded.push(step);
      }
    }
    this.#addMarker("");
  }

  /**
   * @param {Step} step
   * @param {boolean} afterChange
   * @param {boolean} beforeChange
   * @param {Opened} opened
   */
  #addUnchanged(step, afterChange, beforeChange, opened) {
    const rows = step.size[NEW];
    const all = opened.everything && !this.sheet.data.sparse ? rows : 0;
    const more = opened.context.get(step.index);
    const around = opened.around.get(step.index);
    const head = Math.max(all, afterChange ? CONTEXT : 0, more?.head ?? 0);
    const tail = Math.max(beforeChange ? CONTEXT : 0, more?.tail ?? 0);
    const stretches = [[0, head]];
    if (around !== undefined) stretches.push([Math.min(around - CONTEXT, rows - tail), around + CONTEXT + 1]);
    stretches.push([rows - tail, rows]);
    let done = 0;
    for (const stretch of stretches) {
      const [from, to] = [Math.max(done, stretch[0]), Math.min(rows, stretch[1])];
      if (from > done) this.#hidden.gaps.push({ step, from: done, to: from });
      if (to > from) {
        this.#addMarker(this.sheet.headingAt(step.start[OLD] + from));
        this.#addRows(step, from, to - from, bothSides, false);
      }
      done = Math.max(from, to);
    }
  }

  /** @param {Step[]} steps adjacent */
  #addChange(steps) {
    const first = this.size;
    for (const sides of this.split ? [bothSides] : [[OLD], [NEW]]) {
      for (const step of steps) {
        this.#addRows(step, 0, Math.max(...sides.map((side) => step.size[side])), sides, this.size === first);
      }
    }
  }

  /**
   * @param {Step} step
   * @param {number} offset
   * @param {number} size
   * @param {number[]} sides
   * @param {boolean} startsChange
   */
  #addRows(step, offset, size, sides, startsChange) {
    if (size > 0) this.parts.push({ at: this.size, size, step, offset, sides, startsChange });
    this.size += size;
  }

  /** @param {string} heading */
  #addMarker(heading) {
    if (this.#hidden.folded.length + this.#hidden.gaps.length === 0) return;
    this.parts.push({ ...this.#hidden, at: this.size++, heading });
    this.#hidden = { at: 0, folded: [], gaps: [], heading: "", open: false };
  }

  /** @param {number} item */
  partAt(item) {
    return this.parts[lastUpTo(this.parts, (part) => part.at, item)];
  }

  /**
   * The part that shows a row of a step, or the marker that hides it.
   * @param {Step} step
   * @param {number} side
   * @param {number} offset
   */
  find(step, side, offset) {
    return this.parts.find((part) =>
      "step" in part
        ? part.step === step && part.sides.includes(side) && offset >= part.offset && offset < part.offset + part.size
        : !part.open &&
          (part.folded.includes(step) ||
            part.gaps.some((gap) => gap.step === step && offset >= gap.from && offset < gap.to)),
    );
  }
}
