// One file's card: its header, what is said of it, and its rows.

import { recall, remember } from "../base/storage.js";
import { Body } from "./body.js";
import { button, element, focus, link } from "./dom.js";
import { nothingOpened } from "./layout.js";
import { showMark } from "./mark.js";
import { number } from "./numbers.js";
import { spotToKeep, startShows } from "./screen.js";
import { Sheet, TO_READ } from "./sheet.js";

/** @import { Settings } from "./body.js" */
/** @import { FileData } from "./catalog.js" */
/** @import { Spot } from "./screen.js" */

const [headerHeight, factHeight] = [48, 32];
const placesInView = 6;

/** @param {{added: number, deleted: number}} counts */
export function drawCounts({ added, deleted }) {
  const sides = [element("span", "plus", `+${number(added)}`), " ", element("span", "minus", `-${number(deleted)}`)];
  return element("span", "counts", ...sides);
}

/**
 * @param {string} text
 * @param {boolean} checked
 * @param {(checked: boolean) => void} action
 */
function checkbox(text, checked, action) {
  const input = Object.assign(element("input", ""), { type: "checkbox", checked });
  input.addEventListener("change", () => action(input.checked));
  return element("label", "", input, text);
}

export class FileCard {
  /** @type {HTMLElement | undefined} */
  element;
  /**
   * The reader's own choice, if any.
   * @type {boolean | undefined}
   */
  #open;

  /**
   * @param {FileData} data
   * @param {Settings} settings
   */
  constructor(data, settings) {
    this.data = data;
    this.settings = settings;
    this.viewed = this.#isRememberedViewed();
    this.exact = data.sheet && new Body(data.id, new Sheet(data.sheet), settings);
    this.withoutNames = data.withoutNames && new Body(data.id, new Sheet(data.withoutNames), settings);
    this.body = this.exact;
  }

  #isRememberedViewed() {
    return recall(`viewed:${this.data.key}`) !== null;
  }

  /** Whether it has something that the reader has still to look at. */
  get isLeftToRead() {
    return !this.viewed && Boolean(this.data.unshown || (this.exact && !this.data.folded));
  }

  get isOpen() {
    return this.#open ?? (!this.viewed && (!this.data.folded || this.settings.whole));
  }

  /** An estimate, in pixels. */
  get height() {
    const facts = (this.data.facts?.length ?? 0) + Math.min(this.data.places?.length ?? 0, placesInView);
    return headerHeight + (this.isOpen ? facts * factHeight + (this.body?.height ?? 0) : 0);
  }

  draw() {
    const { id, status } = this.data;
    this.element = element("section", `file ${status}`, this.#drawHeader());
    this.element.id = id;
    showMark(id, this.element);
    if (this.isOpen) this.element.append(...this.#drawFacts(), this.body?.draw() ?? "");
    return this.element;
  }

  #drawHeader() {
    const { id, title, badges = [], folded } = this.data;
    const toggle = button("toggle", "", () => this.toggle(), `Show or hide ${title}`);
    toggle.ariaExpanded = String(this.isOpen);
    const about = element(
      "span",
      "about",
      ...badges.map((badge) => element("span", `badge ${badge.class}`, badge.text)),
    );
    if (folded && !this.settings.whole) about.append(element("span", "why", folded));
    const viewed = checkbox("Viewed", this.viewed, () => this.toggleViewed());
    viewed.className = "viewed";
    const tools = element("span", "tools", drawCounts(this.data));
    const { body } = this;
    if (
      this.isOpen &&
      body &&
      !body.sheet.data.sparse &&
      (body.opened.everything || body.layout.parts.some((part) => !("step" in part)))
    ) {
      const whole = button("whole-file", "Whole file", () => this.#toggleWholeFile(body));
      whole.ariaPressed = String(body.opened.everything);
      tools.append(whole);
    }
    tools.append(viewed);
    return element("header", "", toggle, element("h3", "", link(`#${id}`, title)), about, tools);
  }

  #drawFacts() {
    const { facts = [], images = [], places = [] } = this.data;
    /** @type {HTMLElement[]} */
    const drawn = facts.map((fact) => element("div", "fact", fact));
    const items = places.map(({ href, where, text, removed }) =>
      element("li", removed ? "removed" : "", link(href, where), " ", element("code", "", text)),
    );
    if (items.length > 0) drawn.push(element("ul", "places", ...items));
    if (this.withoutNames && this.exact) {
      const [from, to] = [this.exact, this.withoutNames].map(({ sheet }) =>
        number(sheet.steps.reduce((sum, { state, size }) => sum + (state === TO_READ ? size[0] + size[1] : 0), 0)),
      );
      const text = `Ignore renamed short identifiers and rewrapping (${to} rows instead of ${from}). This can hide a real change.`;
      const ignore = checkbox(text, this.body === this.withoutNames, (checked) => {
        this.body = checked ? this.withoutNames : this.exact;
        this.redraw(".ignore-names input");
        document.dispatchEvent(new Event("regrouped"));
      });
      drawn.push(element("div", "fact ignore-names", ignore));
    }
    const figures = images.map(({ label, source }) => {
      const image = Object.assign(element("img", ""), { src: source, alt: `${label}: ${this.data.path}` });
      return element("figure", "", image, element("figcaption", "", label));
    });
    return figures.length > 0 ? [...drawn, element("div", "images", ...figures)] : drawn;
  }

  /**
   * Draws the card again in its place, with its header on the screen if it was.
   * @param {string} [control] selects what did it, which keeps the focus if it has it. After a key the card gets it
   */
  redraw(control) {
    const before = this.element;
    if (!before?.isConnected) return;
    const top = before.firstElementChild?.getBoundingClientRect().top ?? 0;
    const hadFocus = control && before.querySelector(control) === document.activeElement;
    const after = this.draw();
    before.replaceWith(after);
    if (!control) return;
    scrollBy(0, after.getBoundingClientRect().top - top);
    focus(/** @type {HTMLElement} */ ((hadFocus && after.querySelector(control)) || after));
  }

  toggle() {
    this.#open = !this.isOpen;
    if (this.#open && this.data.folded) this.body?.unfold();
    this.redraw(".toggle");
  }

  toggleViewed() {
    this.viewed = !this.viewed;
    this.#open = undefined;
    remember(`viewed:${this.data.key}`, this.viewed ? "1" : null);
    this.redraw(".viewed input");
    document.dispatchEvent(new Event("viewed"));
  }

  /** Takes over a mark that another tab has set or removed, and reports whether there was one. */
  recallViewed() {
    if (this.viewed === this.#isRememberedViewed()) return false;
    this.viewed = !this.viewed;
    this.#open = undefined;
    this.redraw();
    return true;
  }

  /** @param {Body} body */
  async #toggleWholeFile(body) {
    const spot = this.element && !startShows(this.element) && spotToKeep(this.element);
    body.opened = { ...nothingOpened(), around: body.opened.around, everything: !body.opened.everything };
    body.invalidate();
    this.redraw(".whole-file");
    if (spot) await this.returnTo(spot);
  }

  /**
   * Scrolls until a spot of this card, which must be drawn, stands where it stood. Returns its element.
   * @param {Spot} spot
   */
  async returnTo({ side = 0, row, top }) {
    const item = this.isOpen && row !== undefined ? this.body?.itemOf(side, row) : undefined;
    const target = item === undefined ? this.element : await this.body?.reveal(item);
    if (target) scrollBy(0, target.getBoundingClientRect().top - top);
    return target;
  }

  /** Shows the rows as they are, with no names ignored. */
  showExact() {
    if (this.body === this.exact) return;
    this.body = this.exact;
    this.redraw();
    document.dispatchEvent(new Event("regrouped"));
  }

  /**
   * Opens the card, and whatever hides one of its rows.
   * @param {{side: number, row: number}} [place]
   */
  uncover(place) {
    let changed = !this.isOpen;
    if (changed) this.#open = true;
    if (place && this.body) changed = this.body.uncover(place.side, place.row) || changed;
    else if (changed && this.data.folded) this.body?.unfold();
    if (changed) this.redraw();
  }
}
