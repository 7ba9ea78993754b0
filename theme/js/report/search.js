// The search box: counts the matches in the files that the filter lets through,
// steps through them, and highlights those on the page.

import { byId, inputById } from "./dom.js";
import { escapeRegExp, find } from "./find.js";
import { markCurrentMatch, markMatches } from "./highlight.js";
import { lastUpTo, number } from "./numbers.js";

/** @import { Diffs } from "./diffs.js" */
/** @import { FileCard } from "./file.js" */
/** @import { Match } from "./find.js" */
/** @import { Sheet } from "./sheet.js" */

/** Milliseconds after a key before the search starts. */
const typingPause = 150;

export class Search {
  #input = inputById("search");
  #unchanged = inputById("search-unchanged");
  #status = byId("search-count");
  #running = new AbortController();
  /** @type {Match[]} */
  #matches = [];
  #current = 0;
  #timer = 0;
  #frame = 0;
  /** @type {{card: FileCard, sheet: Sheet}[]} */
  #files = [];

  /** @param {Diffs} diffs */
  constructor(diffs) {
    this.diffs = diffs;
    this.#input.addEventListener("input", () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#run(), typingPause);
    });
    this.#input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      if (this.#timer || this.#matches.length === 0) this.#run();
      else this.#step(event.shiftKey ? -1 : 1);
    });
    this.#unchanged.addEventListener("change", () => this.#run());
    byId("search-next").addEventListener("click", () => this.#step(1));
    byId("search-previous").addEventListener("click", () => this.#step(-1));
    document.addEventListener("drawn", () => this.#highlightSoon());
    addEventListener("resize", () => this.#highlightSoon());
    for (const event of ["filtered", "regrouped"]) {
      document.addEventListener(event, () => this.#input.value && this.#run(false));
    }
  }

  get #pattern() {
    return new RegExp(escapeRegExp(this.#input.value), "giu");
  }

  /** @param {boolean} [jump] to the first match */
  async #run(jump = true) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#running.abort();
    this.#running = new AbortController();
    const { signal } = this.#running;
    const query = this.#input.value;
    this.#matches = [];
    this.#status.textContent = query ? "Searching…" : "";
    markMatches();
    if (!query) return;
    this.#files = this.diffs.shown.flatMap((card) => (card.body ? [{ card, sheet: card.body.sheet }] : []));
    this.#files.sort((a, b) => a.sheet.data.first - b.sheet.data.first);
    const sheets = this.#files.map(({ sheet }) => sheet);
    const matches = await find(sheets, query, this.#unchanged.checked, signal);
    if (signal.aborted) return;
    [this.#matches, this.#current] = [matches, -1];
    if (matches.length === 0) this.#say("No match");
    else if (jump) await this.#step(1);
    else this.#say(`${number(matches.length)} found`);
    this.#highlightSoon();
  }

  /** @param {string} result */
  #say(result) {
    const { shown, cards } = this.diffs;
    this.#status.textContent = shown.length < cards.length ? `${result} in the filtered files` : result;
  }

  /** @param {number} by */
  async #step(by) {
    const matches = this.#matches;
    if (matches.length === 0) return;
    const current = (Math.max(this.#current + by, -1) + matches.length) % matches.length;
    this.#current = current;
    const { stored } = matches[current];
    const { card, sheet } = this.#files[lastUpTo(this.#files, ({ sheet }) => sheet.data.first, stored)];
    const place = sheet.placeOfStored(stored);
    const drawn = await this.diffs.goTo(card, place, false);
    this.#say(`${number(current + 1)} of ${number(matches.length)}`);
    markCurrentMatch(drawn, this.#pattern, matches[current]);
    this.#highlightSoon();
  }

  #highlightSoon() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#input.value && markMatches(this.#pattern));
  }
}
