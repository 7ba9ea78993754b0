// A list that draws only what comes near the screen, and forgets what is far away once the page has grown large.
// It is a tree of boxes, so that a million items start as sixteen elements.

import { element } from "./dom.js";

const branches = 16;

/** The most that an empty box pretends to measure, which keeps any page below the browsers' height limits. */
const tallestBox = 100_000;

/** Milliseconds of eager drawing, and of rest after it. */
const eagerPause = 15;

/** The number of elements past which boxes out of sight are emptied. */
const elementBudget = 30_000;

/**
 * @typedef {object} Items
 * @property {number} count
 * @property {number} perBox
 * @property {(from: number, to: number) => number} height an estimate, in pixels
 * @property {(index: number) => HTMLElement | Promise<HTMLElement>} draw
 * @property {boolean} [eager] draw everything soon, for the browser's own search and for printing
 */

/** @type {Map<Element, Box>} */
const boxes = new Map();

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      const box = boxes.get(target);
      if (box) box.far = !isIntersecting;
      if (isIntersecting) box?.fill();
    }
    trim();
  },
  { rootMargin: "1200px" },
);

let timer = 0;

function fillSoon() {
  if (!timer) timer = setTimeout(fillEager, eagerPause);
}

/** Fills eager boxes, a few at a time so that the page stays usable. */
async function fillEager() {
  const start = performance.now();
  timer = 0;
  for (const [target, box] of boxes) {
    if (box.filled || !target.isConnected) continue;
    if (box.items.eager) await box.fill();
    if (performance.now() - start > eagerPause) return fillSoon();
  }
}

/**
 * The items that an element stands for, if it is a box.
 * @param {Element} target
 * @returns {{from: number, to: number} | undefined}
 */
export function itemsOfBox(target) {
  return boxes.get(target);
}

function trim() {
  const crowded = document.getElementsByTagName("*").length > elementBudget;
  const selection = getSelection();
  const kept = [document.activeElement, selection?.anchorNode, selection?.focusNode];
  const inUse = (/** @type {Element} */ box) => kept.some((node) => node && box.contains(node));
  const spare = [];
  for (const [target, box] of boxes) {
    if (target.isConnected) {
      box.wasShown = true;
      if (crowded && box.far && box.filled && !box.items.eager && !inUse(target))
        spare.push({ box, height: target.clientHeight });
    } else if (box.wasShown) {
      observer.unobserve(target);
      boxes.delete(target);
    }
  }
  for (const { box, height } of spare) box.empty(height);
}

/**
 * Makes a change without moving the place that the reader went to, while that is on the screen.
 * Heights are only estimates until drawn, and the browser anchors to the top of the screen instead.
 * @param {() => void} change
 */
function holdingPlace(change) {
  const place = document.querySelector("#diffs .current");
  const before = place?.getBoundingClientRect().top ?? -1;
  change();
  if (place?.isConnected && before >= 0 && before < innerHeight)
    scrollBy(0, place.getBoundingClientRect().top - before);
}

export class Box {
  element = element("div", "lazy");
  far = false;
  wasShown = false;
  /** @type {Promise<void> | undefined} */
  filled;
  /** @type {Box[]} */
  #children = [];

  /** @param {Items} items */
  constructor(items, from = 0, to = items.count) {
    this.items = items;
    this.from = from;
    this.to = to;
    this.empty(items.height(from, to));
    boxes.set(this.element, this);
    observer.observe(this.element);
    fillSoon();
  }

  /** @param {number} height */
  empty(height) {
    this.filled = undefined;
    this.#children = [];
    this.element.replaceChildren();
    this.element.style.height = `${Math.min(height, tallestBox)}px`;
    this.element.ariaBusy = "true";
  }

  fill() {
    this.filled ??= this.#draw().then((children) => {
      holdingPlace(() => {
        this.element.replaceChildren(...children);
        this.element.style.height = "";
      });
      this.element.ariaBusy = null;
      fillSoon();
      document.dispatchEvent(new Event("drawn"));
    });
    return this.filled;
  }

  async #draw() {
    const { items, from, to } = this;
    if (to - from <= items.perBox)
      return Promise.all(Array.from({ length: to - from }, (_, i) => items.draw(from + i)));
    let size = items.perBox;
    while (size * branches < to - from) size *= branches;
    for (let at = from; at < to; at += size) this.#children.push(new Box(items, at, Math.min(at + size, to)));
    return this.#children.map((child) => child.element);
  }

  /**
   * Draws an item, wherever it is, and returns its element.
   * @param {number} index
   * @returns {Promise<HTMLElement>}
   */
  async reveal(index) {
    this.far = false;
    await this.fill();
    const child = this.#children.find(({ to }) => index < to);
    return child?.reveal(index) ?? /** @type {HTMLElement} */ (this.element.children[index - this.from]);
  }

  /**
   * Draws the boxes before and after an item too, so that nothing moves once it is on the screen.
   * @param {number} index
   */
  async revealAround(index) {
    const { count, perBox } = this.items;
    const near = [index, Math.max(0, index - perBox), Math.min(count - 1, index + perBox)];
    return (await Promise.all(near.map((index) => this.reveal(index))))[0];
  }
}
