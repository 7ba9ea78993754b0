// The rows of one file as they are now shown: what the reader has opened, and the elements for it.

import { element, focus } from "./dom.js";
import { Layout, nothingOpened } from "./layout.js";
import { Box } from "./lazy.js";
import { places, showMark } from "./mark.js";
import { drawMarker, toggleFold } from "./marker.js";
import { drawRow } from "./row.js";
import { CONTEXT, FOLDED, NEW, OLD, UNCHANGED } from "./sheet.js";

/** @import { Marker, Opened, Rows } from "./layout.js" */
/** @import { Reason } from "./catalog.js" */
/** @import { Sheet } from "./sheet.js" */
/** @typedef {{split: boolean, whole: boolean, eager: boolean, reasons: Reason[]}} Settings */

/** Pixels per item: a row's height, and a little for the markers among them. */
const itemHeight = 21;

export class Body {
  opened = nothingOpened();
  /** @type {Layout | undefined} */
  #layout;
  /** @type {Box | undefined} */
  #box;

  /**
   * @param {string} id its file's anchor
   * @param {Sheet} sheet
   * @param {Settings} settings
   */
  constructor(id, sheet, settings) {
    this.id = id;
    this.sheet = sheet;
    this.settings = settings;
  }

  get layout() {
    this.#layout ??= new Layout(this.sheet, this.opened, this.settings);
    return this.#layout;
  }

  /** An estimate in pixels, which spares laying out a file that is far from the screen. */
  get height() {
    if (this.#layout) return this.#layout.size * itemHeight;
    const numbers = this.sheet.data.steps;
    let items = 0;
    for (let at = 0; at < numbers.length; at += 4) {
      const shows = numbers[at] !== UNCHANGED && (numbers[at] < FOLDED || this.settings.whole);
      if (shows) items += numbers[at + 2] + numbers[at + 3] + CONTEXT;
    }
    return (items + CONTEXT) * itemHeight;
  }

  /** Must follow a change of the settings or of what is opened. */
  invalidate() {
    this.#layout = undefined;
  }

  draw() {
    const { layout } = this;
    this.#box = new Box({
      count: layout.size,
      perBox: 64,
      height: (from, to) => (to - from) * itemHeight,
      draw: (item) => this.#drawItem(layout, item),
      eager: this.settings.eager && layout.size < 5000,
    });
    const last = this.sheet.steps[this.sheet.steps.length - 1];
    const lines = [OLD, NEW].map((side) => this.sheet.lineOf(side, last.start[side] + last.size[side]).line);
    this.#box.element.classList.add("rows");
    this.#box.element.classList.toggle("crlf", Boolean(this.sheet.data.crlf));
    this.#box.element.style.setProperty("--digits", String(Math.max(3, String(Math.max(...lines)).length)));
    return this.#box.element;
  }

  /**
   * @param {Layout} layout
   * @param {number} item
   */
  async #drawItem(layout, item) {
    const part = layout.partAt(item);
    const drawn = "step" in part ? await this.#drawRows(part, item, layout.split) : this.#drawMarker(part);
    if (!places.has(drawn)) places.set(drawn, { item, side: NEW });
    showMark(this.id, drawn);
    return drawn;
  }

  /** @param {Marker} marker */
  #drawMarker(marker) {
    return drawMarker(this.sheet, marker, this.settings.reasons, (change) => this.#update(change, marker.at));
  }

  /**
   * @param {Rows} part
   * @param {number} item
   * @param {boolean} split
   */
  async #drawRows(part, item, split) {
    const { step } = part;
    const offset = part.offset + item - part.at;
    const draw = async (/** @type {number[]} */ sides) => {
      const side = sides[sides.length - 1];
      // Where names are ignored, unchanged rows are those of the new side, and may outnumber the old ones.
      if (offset >= step.size[step.state === UNCHANGED ? NEW : side]) return element("span", "blank");
      const row = await drawRow(this.sheet, step, offset, sides);
      if (step.state >= FOLDED && !this.settings.whole) row.classList.add("explained");
      places.set(row, { item, side, row: step.start[side] + offset });
      return row;
    };
    return split ? element("div", "pair", await draw([OLD]), await draw([NEW])) : draw(part.sides);
  }

  /**
   * Opens or closes something, while the item stays where it is on the screen.
   * @param {(opened: Opened) => void} change
   * @param {number} item
   */
  async #update(change, item) {
    const before = this.#box;
    const top = (await before?.reveal(item))?.getBoundingClientRect().top ?? 0;
    const pressed = document.activeElement?.className;
    change(this.opened);
    this.invalidate();
    const rows = this.draw();
    const anchor = await this.reveal(Math.min(item, this.layout.size - 1));
    before?.element.replaceWith(rows);
    scrollBy(0, anchor.getBoundingClientRect().top - top);
    focus([...anchor.querySelectorAll("button")].find(({ className }) => className === pressed) ?? anchor);
  }

  /**
   * Draws an item of the rows that draw last returned.
   * @param {number} item
   */
  reveal(item) {
    return /** @type {Box} */ (this.#box).revealAround(item);
  }

  /**
   * The item that shows a row, or else the marker that hides it.
   * @param {number} side
   * @param {number} row
   */
  itemOf(side, row) {
    const step = this.sheet.stepOf(side, row);
    const part = step && this.layout.find(step, side, row - step.start[side]);
    return part && part.at + ("step" in part ? row - part.step.start[side] - part.offset : 0);
  }

  /**
   * Opens whatever hides a row, and reports whether the rows must be drawn again.
   * @param {number} side
   * @param {number} row
   */
  uncover(side, row) {
    const step = this.sheet.stepOf(side, row);
    if (!step) return false;
    const offset = row - step.start[side];
    const part = this.layout.find(step, side, offset);
    if (!part || "step" in part) return false;
    if (step.state !== UNCHANGED) toggleFold(this.opened, part);
    else if (!this.sheet.data.sparse) this.opened.around.set(step.index, offset);
    else this.opened.context.set(step.index, { head: CONTEXT, tail: CONTEXT });
    this.invalidate();
    return true;
  }

  /** Opens every fold. */
  unfold() {
    for (const part of this.layout.parts) {
      if (!("step" in part) && part.folded.length > 0 && !part.open) toggleFold(this.opened, part);
    }
    this.invalidate();
  }
}
