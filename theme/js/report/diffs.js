// The list of file cards, and moving about in it.

import { recall, remember } from "../base/storage.js";
import { byId, element, focus } from "./dom.js";
import { FileCard } from "./file.js";
import { matcher } from "./glob.js";
import { Box } from "./lazy.js";
import { markCurrent, restoreMark, showMark } from "./mark.js";
import { here, spotToKeep } from "./screen.js";

/** @import { Catalog } from "./catalog.js" */
/** @import { Mark } from "./mark.js" */
/** @import { Spot } from "./screen.js" */

/** Up to this height in pixels, and this many files, a report is drawn whole. */
const [eagerHeight, eagerFiles] = [40_000, 300];

export class Diffs {
  #container = byId("diffs");
  /** @type {Box | undefined} */
  #box;

  /** @param {Catalog} catalog */
  constructor({ files, reasons }) {
    this.settings = { split: recall("split") !== null, whole: false, eager: false, reasons };
    this.cards = files.map((data) => new FileCard(data, this.settings));
    this.byId = new Map(this.cards.map((card) => [card.data.id, card]));
    /** The cards that the filter lets through. */
    this.shown = this.cards;
    this.query = "";
  }

  /** Draws the list anew, and puts it on the page once the card at index is ready. */
  async draw(index = 0) {
    const cards = this.shown;
    /** @type {(from: number, to: number) => number} */
    const height = (from, to) => cards.slice(from, to).reduce((sum, card) => sum + card.height, 0);
    const eager = cards.length <= eagerFiles && height(0, cards.length) <= eagerHeight;
    this.settings.eager = eager;
    const perBox = height(0, cards.length) > cards.length * innerHeight ? 1 : 8;
    const box = new Box({ count: cards.length, perBox, height, draw: (index) => cards[index].draw(), eager });
    this.#box = box;
    if (cards.length > 0) await box.reveal(index);
    if (this.#box !== box) return;
    const same = document.getElementById("repacked") ? "content, in other packing" : "files";
    const nothing = this.cards.length > 0 ? "No file matches the filter." : `The two versions have the same ${same}.`;
    this.#container.replaceChildren(cards.length > 0 ? box.element : element("p", "empty", nothing));
  }

  /**
   * Changes the view, and stays at the same place in the diff.
   * @param {"split" | "whole"} setting
   * @param {boolean} value
   */
  async set(setting, value) {
    const [{ chosen }, spot] = [here(), spotToKeep()];
    const scrolled = this.#container.getBoundingClientRect().top < 0;
    this.settings[setting] = value;
    if (setting === "split") remember("split", value ? "1" : null);
    for (const { exact, withoutNames } of this.cards) for (const body of [exact, withoutNames]) body?.invalidate();
    await this.draw(this.shown.findLastIndex((card, index) => index === 0 || card.data.id === spot?.id));
    const kept = spot && (scrolled || chosen) ? await this.returnTo(spot) : undefined;
    if (kept && chosen) focus(kept);
  }

  /**
   * Shows only the files that the filter's text lets through.
   * @param {string} query
   */
  filter(query) {
    const matches = matcher(query.trim());
    this.query = query;
    this.shown = this.cards.filter(({ data }) => matches([data.path, data.oldPath ?? data.path]));
    document.dispatchEvent(new Event("filtered"));
    return this.draw();
  }

  /** The card that the reader is at, and what here says. */
  here() {
    const { file, ...rest } = here();
    return { card: this.byId.get(file?.id ?? ""), ...rest };
  }

  /**
   * Scrolls until a spot stands where it stood, and returns its element.
   * @param {Spot} spot
   */
  async returnTo(spot) {
    const card = this.byId.get(spot.id);
    if (!card || !this.shown.includes(card)) return undefined;
    await this.#reveal(card);
    return card.returnTo(spot);
  }

  /**
   * Brings back a mark and a spot from an earlier visit, when rows may have been open that are hidden now.
   * Returns the spot's element.
   * @param {Mark} [mark]
   * @param {Spot} [spot]
   */
  async restore(mark, spot) {
    restoreMark(mark);
    for (const { id, side = 0, row } of [mark, spot].filter((place) => place !== undefined)) {
      const card = this.byId.get(id);
      if (card && row !== undefined && !card.viewed) card.uncover({ side, row });
    }
    const file = mark && document.getElementById(mark.id);
    if (file) {
      for (const drawn of [file, ...file.querySelectorAll(".pair, .lazy > .row")]) showMark(mark.id, drawn);
    }
    return spot && this.returnTo(spot);
  }

  /**
   * @param {FileCard} card
   * @param {number} [item]
   */
  async #reveal(card, item) {
    const section = await /** @type {Box} */ (this.#box).revealAround(this.shown.indexOf(card));
    return item === undefined || !card.body ? section : card.body.reveal(item);
  }

  /**
   * Scrolls to a card, or to an item of its rows, and returns its element.
   * @param {FileCard} card
   * @param {number} [item]
   */
  async scrollTo(card, item, takeFocus = true) {
    const target = await this.#reveal(card, item);
    markCurrent(target);
    target.scrollIntoView({ block: item === undefined ? "start" : "center" });
    if (takeFocus) focus(target);
    return target;
  }

  /**
   * Goes to a card or one of its rows, and opens whatever hides it, the filter included.
   * @param {FileCard} card
   * @param {{side: number, row: number}} [place]
   */
  async goTo(card, place, takeFocus = true) {
    if (!this.shown.includes(card)) await this.filter("");
    await this.#reveal(card);
    card.uncover(place);
    return this.scrollTo(card, place && card.body?.itemOf(place.side, place.row), takeFocus);
  }
}
