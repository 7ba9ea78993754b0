// The search box: counts the matches in the whole diff, steps through them, and highlights those on the page.

import { byId, inputById } from "./dom.js";
import { escapeRegExp, find } from "./find.js";
import { lastUpTo, number } from "./numbers.js";

/** @import { Diffs } from "./diffs.js" */

/** Milliseconds after a key before the search starts. */
const typingPause = 150;

const codeSelector = ".row > :first-child";

/**
 * @param {Element} code
 * @param {RegExp} pattern
 */
function rangesIn(code, pattern) {
  return [...code.textContent.matchAll(pattern)].map((match) => {
    const range = new Range();
    const [start, end] = [match.index, match.index + match[0].length];
    const walker = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
    for (let at = 0, node = walker.nextNode(); node instanceof Text && at < end; node = walker.nextNode()) {
      if (at <= start) range.setStart(node, Math.min(start - at, node.length));
      range.setEnd(node, Math.min(end - at, node.length));
      at += node.length;
    }
    return range;
  });
}

export class Search {
  #input = inputById("search");
  #unchanged = inputById("search-unchanged");
  #status = byId("search-count");
  #running = new AbortController();
  /** @type {number[]} */
  #matches = [];
  #current = 0;
  #timer = 0;
  #frame = 0;

  /** @param {Diffs} diffs */
  constructor(diffs) {
    this.diffs = diffs;
    this.files = diffs.cards.flatMap((card) => (card.exact ? [{ card, sheet: card.exact.sheet }] : []));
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
    document.addEventListener("drawn", () => this.#input.value && this.#highlightSoon());
  }

  get #pattern() {
    return new RegExp(escapeRegExp(this.#input.value), "giu");
  }

  async #run() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#running.abort();
    this.#running = new AbortController();
    const { signal } = this.#running;
    const query = this.#input.value;
    this.#matches = [];
    this.#status.textContent = query ? "Searching…" : "";
    CSS.highlights?.clear();
    if (!query) return;
    const sheets = this.files.map(({ sheet }) => sheet);
    const matches = await find(sheets, query, this.#unchanged.checked, signal);
    if (signal.aborted) return;
    [this.#matches, this.#current] = [matches, 0];
    if (matches.length === 0) this.#status.textContent = "No match";
    await this.#step(0);
  }

  /** @param {number} by */
  async #step(by) {
    const matches = this.#matches;
    if (matches.length === 0) return;
    const current = (this.#current + by + matches.length) % matches.length;
    this.#current = current;
    const stored = matches[current];
    const { card, sheet } = this.files[lastUpTo(this.files, ({ sheet }) => sheet.data.first, stored)];
    const place = sheet.placeOfStored(stored);
    const codes = (await this.diffs.goTo(card, place, false)).querySelectorAll(codeSelector);
    const code = codes[Math.min(place.side, codes.length - 1)];
    const range = code && rangesIn(code, this.#pattern)[current - matches.indexOf(stored)];
    this.#status.textContent = `${number(current + 1)} of ${number(matches.length)}`;
    CSS.highlights?.set("current", Object.assign(new Highlight(...(range ? [range] : [])), { priority: 1 }));
    this.#highlightSoon();
  }

  #highlightSoon() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => {
      if (!CSS.highlights || !this.#input.value) return;
      const [found, pattern] = [new Highlight(), this.#pattern];
      for (const code of byId("diffs").querySelectorAll(codeSelector)) {
        for (const range of rangesIn(code, pattern)) found.add(range);
      }
      CSS.highlights.set("found", found);
    });
  }
}
