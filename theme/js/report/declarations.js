// Each file's changed declarations, as the tree lists them, and their filter.

import { button, byId, element, link } from "./dom.js";
import { lineAddress } from "./links.js";
import { number } from "./numbers.js";
import { NEW, OLD } from "./sheet.js";

/** @import { FileCard } from "./file.js" */

/** A file lists so many until the reader asks for all. */
const firstFew = 4;

export class Declarations {
  query = "";
  /** @type {Set<FileCard>} */
  #opened = new Set();

  /**
   * @param {FileCard[]} cards
   * @param {() => void} redraw
   */
  constructor(cards, redraw) {
    this.redraw = redraw;
    if (!cards.some(({ data }) => data.declarations)) return;
    const input = element("input", "");
    input.id = "declaration-filter";
    Object.assign(input, { type: "search", placeholder: "Filter: declaration", autocomplete: "off" });
    Object.assign(input, { spellcheck: false, ariaLabel: "Filter declarations by name" });
    input.addEventListener("input", () => {
      this.query = /** @type {HTMLInputElement} */ (input).value.trim().toLowerCase();
      redraw();
    });
    byId("tree").before(input);
  }

  /** @param {FileCard} card */
  #matching({ data }) {
    return (data.declarations ?? []).filter(([name]) => name.toLowerCase().includes(this.query));
  }

  /**
   * Leaves out the files that have no declaration of the name asked for.
   * @param {FileCard[]} cards
   */
  narrow(cards) {
    return this.query ? cards.filter((card) => this.#matching(card).length > 0) : cards;
  }

  /**
   * Returns how to draw each row under a file. One with nothing to read has rows only when a name is asked for.
   * @param {FileCard} card
   * @returns {(() => HTMLElement)[]}
   */
  rows(card) {
    if (card.data.folded && !this.query) return [];
    const all = this.#matching(card);
    const isWhole = this.query || this.#opened.has(card) || all.length <= firstFew + 1;
    const rows = (isWhole ? all : all.slice(0, firstFew)).map(([name, change, line]) => () => {
      const address = lineAddress(card.data.id, change === "removed" ? OLD : NEW, line - 1);
      const drawn = link(address, element("span", "name", name));
      drawn.className = `declaration ${change === "removed" ? "deleted" : change}`;
      drawn.title = `${name}: ${change}`;
      return drawn;
    });
    const open = async () => {
      this.#opened.add(card);
      await this.redraw();
      const next = byId("tree").querySelectorAll(`a[href^="#${card.data.id}-"]`)[firstFew];
      if (next instanceof HTMLElement) next.focus();
    };
    return isWhole ? rows : [...rows, () => button("declaration", `… ${number(all.length - firstFew)} more`, open)];
  }
}
