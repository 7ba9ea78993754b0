// The list of file cards, and moving about in it.

import { recall, remember } from "../base/storage.js";
import { places } from "./body.js";
import { byId, closest, element, focus, inputById } from "./dom.js";
import { FileCard } from "./file.js";
import { Box } from "./lazy.js";

/** @import { Manifest } from "./manifest.js" */

/** Up to this height in pixels, and this many files, a report is drawn whole. */
const [eagerHeight, eagerFiles] = [40_000, 300];

export class Diffs {
  #container = byId("diffs");
  /** @type {Box | undefined} */
  #box;

  /** @param {Manifest} manifest */
  constructor({ files, reasons }) {
    this.settings = { split: recall("split") !== null, whole: false, eager: false, reasons };
    this.cards = files.map((data) => new FileCard(data, this.settings));
    this.byId = new Map(this.cards.map((card) => [card.data.id, card]));
    /** The cards that the filter lets through. */
    this.shown = this.cards;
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
    const nothing = this.cards.length > 0 ? "No file matches the filter." : "The two versions have the same files.";
    this.#container.replaceChildren(cards.length > 0 ? box.element : element("p", "empty", nothing));
  }

  /**
   * Changes the view, and stays at the same place in the diff.
   * @param {"split" | "whole"} setting
   * @param {boolean} value
   */
  async set(setting, value) {
    const { card, drawn, focused } = this.here();
    const place = drawn && places.get(drawn.querySelector(".row") ?? drawn);
    const top = (drawn ?? card?.element)?.getBoundingClientRect().top ?? 0;
    const scrolled = this.#container.getBoundingClientRect().top < 0;
    this.settings[setting] = value;
    if (setting === "split") remember("split", value ? "1" : null);
    for (const { exact, withoutNames } of this.cards) for (const body of [exact, withoutNames]) body?.invalidate();
    await this.draw(card ? this.shown.indexOf(card) : 0);
    if (!card || !(scrolled || focused)) return;
    const item = card.isOpen && place?.row !== undefined ? card.body?.itemOf(place.side, place.row) : undefined;
    const anchor = await this.#reveal(card, item);
    if (item === undefined) anchor.scrollIntoView();
    else scrollBy(0, anchor.getBoundingClientRect().top - top);
    if (focused) focus(anchor);
  }

  /**
   * Where the reader is: at the focus if that is on the screen, else at the top of the screen.
   * @returns {{card?: FileCard, drawn?: HTMLElement, focused: boolean}}
   */
  here() {
    const top = byId("toolbar").getBoundingClientRect().bottom;
    const onScreen = (/** @type {Element} */ target) => {
      const box = target.getBoundingClientRect();
      return box.bottom > top + 1 && box.top < innerHeight;
    };
    const active = document.activeElement;
    const focused = Boolean(active && this.#container.contains(active) && onScreen(active));
    const section = focused ? closest(active, ".file") : [...this.#container.querySelectorAll(".file")].find(onScreen);
    const rows = /** @type {HTMLElement[]} */ ([...(section?.querySelectorAll(".row") ?? [])]);
    const drawn = focused ? closest(active, ".row, .pair, .marker") : rows.find(onScreen);
    return { card: this.byId.get(section?.id ?? ""), drawn: drawn ?? undefined, focused };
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
    for (const old of this.#container.querySelectorAll(".current")) old.classList.remove("current");
    target.classList.add("current");
    target.scrollIntoView({ block: item === undefined ? "start" : "center" });
    if (takeFocus) focus(item === undefined ? (target.querySelector("button") ?? target) : target);
    return target;
  }

  /**
   * Goes to a card or one of its rows, and opens whatever hides it, the filter included.
   * @param {FileCard} card
   * @param {{side: number, row: number}} [place]
   */
  async goTo(card, place, takeFocus = true) {
    if (!this.shown.includes(card)) {
      inputById("filter").value = "";
      this.shown = this.cards;
      document.dispatchEvent(new Event("filtered"));
      await this.draw();
    }
    await this.#reveal(card);
    card.uncover(place);
    return this.scrollTo(card, place && card.exact?.itemOf(place.side, place.row), takeFocus);
  }
}
