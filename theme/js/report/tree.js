// The file tree beside the diffs.

import { Declarations } from "./declarations.js";
import { button, byId, closest, element, link } from "./dom.js";
import { drawCounts } from "./file.js";
import { Box } from "./lazy.js";
import { count } from "./numbers.js";

/** @import { Diffs } from "./diffs.js" */
/** @import { FileCard } from "./file.js" */

/**
 * @typedef {object} Folder
 * @property {string} path with a final slash
 * @property {Map<string, Folder>} folders
 * @property {FileCard[]} cards directly in it
 * @property {number} added
 * @property {number} deleted
 * @property {boolean} quiet all of its files are wholly folded
 *
 * @typedef {{depth: number, name: string} & ({folder: Folder} | {card: FileCard} | {draw: () => HTMLElement})} Entry
 */

const entryHeight = 26;

/** In a longer list, folders with nothing to read start closed. */
const shortList = 25;

/** More wholly folded files than this, beside others in one folder, are grouped. */
const fewFolded = 4;

/**
 * @param {string} path
 * @returns {Folder}
 */
function newFolder(path) {
  return { path, folders: new Map(), cards: [], added: 0, deleted: 0, quiet: true };
}

/** @param {FileCard} card */
function isQuiet({ data }) {
  return Boolean(data.folded) && data.status === "modified";
}

/**
 * @param {Folder} folder
 * @param {FileCard} card
 */
function addCounts(folder, card) {
  folder.added += card.data.added;
  folder.deleted += card.data.deleted;
  folder.quiet &&= isQuiet(card);
}

/** @param {FileCard[]} cards */
function buildTree(cards) {
  const root = newFolder("");
  // An opened archive is a folder, in which its own card stands first.
  const archives = new Set(cards.map(({ data }) => data.path.slice(0, Math.max(0, data.path.lastIndexOf("!/")))));
  for (const card of cards.toSorted((a, b) => (a.data.path < b.data.path ? -1 : 1))) {
    const { path } = card.data;
    let folder = root;
    for (const name of (archives.has(path) ? `${path}!/` : path).split("/").slice(0, -1)) {
      const child = folder.folders.get(name) ?? newFolder(`${folder.path}${name}/`);
      folder.folders.set(name, child);
      folder = child;
      addCounts(folder, card);
    }
    folder.cards.push(card);
  }
  return root;
}

export class Tree {
  #container = byId("tree");
  /**
   * The reader's own choices, by path.
   * @type {Map<string, boolean>}
   */
  #open = new Map();

  /** @param {Diffs} diffs */
  constructor(diffs) {
    this.diffs = diffs;
    this.declarations = new Declarations(diffs.cards, () => this.draw());
    for (const event of ["filtered", "viewed"]) document.addEventListener(event, () => this.draw());
    let frame = 0;
    for (const event of ["scroll", "drawn"]) {
      document.addEventListener(event, () => {
        cancelAnimationFrame(frame);
        frame = requestAnimationFrame(() => this.#markCurrent());
      });
    }
  }

  /** Marks the file at the top of the screen, and keeps it in view. */
  #markCurrent() {
    const top = byId("toolbar").getBoundingClientRect().bottom;
    const card = closest(
      document.elementFromPoint(byId("diffs").getBoundingClientRect().right - 20, top + 20),
      ".file",
    );
    const [before, now] = ["[aria-current]", `[href="#${card?.id}"]`].map((match) =>
      this.#container.querySelector(match),
    );
    if (!card || before === now) return;
    before?.removeAttribute("aria-current");
    now?.setAttribute("aria-current", "true");
    const [entry, list] = [now?.getBoundingClientRect(), this.#container.getBoundingClientRect()];
    if (entry && (entry.top < list.top || entry.bottom > list.bottom))
      this.#container.scrollTop += entry.top - list.top - list.height / 3;
  }

  /** @param {Folder} folder */
  #isOpen(folder) {
    const { shown, cards } = this.diffs;
    const isFiltered = shown.length < cards.length || this.declarations.query !== "";
    return this.#open.get(folder.path) ?? (!folder.quiet || shown.length <= shortList || isFiltered);
  }

  /**
   * @param {Folder} parent
   * @param {number} depth
   * @returns {Entry[]}
   */
  #entries(parent, depth) {
    const folders = [...parent.folders.values()].flatMap((first) => {
      let folder = first;
      while (folder.cards.length === 0 && folder.folders.size === 1) [folder] = folder.folders.values();
      const entry = { depth, name: folder.path.slice(parent.path.length, -1), folder };
      return this.#isOpen(folder) ? [entry, ...this.#entries(folder, depth + 1)] : [entry];
    });
    /** @type {(cards: FileCard[], depth: number) => Entry[]} */
    const files = (cards, depth) =>
      cards.flatMap((card) => [
        { depth, name: card.data.path.slice(parent.path.length) || "(the archive)", card },
        ...this.declarations.rows(card).map((draw) => ({ depth: depth + 1, name: "", draw })),
      ]);
    const [quiet, others] = [parent.cards.filter(isQuiet), parent.cards.filter((card) => !isQuiet(card))];
    if (others.length === 0 || quiet.length <= fewFolded) return [...folders, ...files(parent.cards, depth)];
    const group = newFolder(`${parent.path}…`);
    for (const card of quiet) addCounts(group, card);
    const entry = { depth, name: count(quiet.length, "folded file"), folder: group };
    return [...folders, ...files(others, depth), entry, ...files(this.#isOpen(group) ? quiet : [], depth + 1)];
  }

  /** @param {Entry} entry */
  #drawEntry(entry) {
    const name = element("span", "name", entry.name);
    let drawn;
    if ("draw" in entry) {
      drawn = entry.draw();
    } else if ("card" in entry) {
      const { data, viewed } = entry.card;
      drawn = link(`#${data.id}`, name, drawCounts(data));
      drawn.className = `${data.status}${data.folded ? " quiet" : ""}${viewed ? " viewed" : ""}`;
      drawn.title = `${data.title}: ${data.status}, ${count(data.toRead, "line")} to read${viewed ? ", viewed" : ""}`;
    } else {
      const { folder } = entry;
      drawn = button(folder.quiet ? "quiet" : "", "", () => {
        this.#open.set(folder.path, !this.#isOpen(folder));
        this.draw(folder.path);
      });
      drawn.append(name, drawCounts(folder));
      drawn.title = folder.path;
      drawn.ariaExpanded = String(this.#isOpen(folder));
    }
    drawn.style.setProperty("--depth", String(entry.depth));
    return drawn;
  }

  /** @param {string} [focusPath] of the folder that keeps the focus */
  async draw(focusPath) {
    const entries = this.#entries(buildTree(this.declarations.narrow(this.diffs.shown)), 0);
    const box = new Box({
      count: entries.length,
      perBox: 250,
      height: (from, to) => (to - from) * entryHeight,
      draw: (index) => this.#drawEntry(entries[index]),
      eager: entries.length <= 1500,
    });
    const at = entries.findIndex((entry) => "folder" in entry && entry.folder.path === focusPath);
    const focused = await box.reveal(Math.max(0, at));
    const { scrollTop } = this.#container;
    const isFruitless = entries.length === 0 && this.declarations.query !== "";
    const none = element("p", "muted", "No changed declaration has that name.");
    this.#container.replaceChildren(isFruitless ? none : box.element);
    this.#container.scrollTop = scrollTop;
    if (at >= 0) focused.focus();
  }
}
