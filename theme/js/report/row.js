// Draws one row. render/web/internal/sheet writes the same elements as plain HTML, and a test holds the two equal.

import { blockOf, styleLimit } from "./blocks.js";
import { element, link } from "./dom.js";
import { LEFT_OUT, NEW, OLD, UNCHANGED } from "./sheet.js";

/** @import { Block } from "./blocks.js" */
/** @import { Note, Sheet, Step } from "./sheet.js" */

const styleClasses = ["", "c", "s", "n", "k", "t", "x", "cr"];
const [escapeStyle, usualCR, marked] = [6, 7, 8];
const endingClasses = ["", "continues", "unended"];
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * What each escape stands for, so that it can be copied.
 * @type {WeakMap<Node, string>}
 */
export const escaped = new WeakMap();

/**
 * @param {Sheet} sheet
 * @param {Step} step
 * @param {number} offset
 * @param {number[]} sides whose numbers it shows
 * @param {boolean} [withNotes]
 */
export async function drawRow(sheet, step, offset, sides, withNotes = true) {
  const side = sides[sides.length - 1];
  const tag = step.state === UNCHANGED ? "code" : side === OLD ? "del" : "ins";
  const row = element("span", step.state === UNCHANGED ? "row" : `row ${step.state === LEFT_OUT ? "left" : tag}`);
  for (const side of sides) {
    const { line, starts } = sheet.lineOf(side, step.start[side] + offset);
    row.dataset[side === NEW ? "new" : "old"] = starts ? String(line + 1) : "↳";
  }
  row.append(await drawCode(tag, sheet.storedRow(step, side, offset)));
  if (withNotes) row.append(...sheet.notesIn(side, step.start[side] + offset, 1).map(drawNote));
  return row;
}

/**
 * @param {"code" | "del" | "ins"} tag
 * @param {number} stored
 */
async function drawCode(tag, stored) {
  const { stretches, ending } = readRow(await blockOf(stored), stored);
  return element(tag, endingClasses[ending], ...stretches.map(drawStretch));
}

/**
 * @typedef {{text: string, style: number, isMarked: boolean, isByte: boolean}} Stretch
 * Text in one style. A byte that is not UTF-8 stands as its escape.
 */

/**
 * @param {Block} block
 * @param {number} stored
 */
function readRow({ first, text, starts, styles, styleStarts }, stored) {
  const last = styleStarts[stored - first + 1] - 1;
  /** @type {Stretch[]} */
  const stretches = [];
  let at = starts[stored - first];
  for (const value of styles.subarray(styleStarts[stored - first], last)) {
    const bytes = text.subarray(at, at + Math.floor(value / styleLimit));
    const isByte = value % marked === escapeStyle && bytes.length === 1 && bytes[0] > 127;
    const shown = isByte ? `\\x${bytes[0].toString(16).toUpperCase()}` : decoder.decode(bytes);
    stretches.push({ text: shown, style: value % marked, isMarked: (value & marked) !== 0, isByte });
    at += bytes.length;
  }
  return { stretches, ending: styles[last] };
}

/**
 * A row's text, and its line end, which is empty if it has none.
 * @param {Block} block
 * @param {number} stored
 */
export function textOfRow(block, stored) {
  const { stretches, ending } = readRow(block, stored);
  const hasCR = stretches.at(-1)?.style === usualCR;
  const texts = (hasCR ? stretches.slice(0, -1) : stretches).map(({ text }) => text);
  return { text: texts.join(""), ending: endingClasses[ending] ? "" : hasCR ? "\r\n" : "\n" };
}

/** @param {Stretch} stretch */
function drawStretch({ text, style, isMarked, isByte }) {
  if (style === 0 && !isMarked) return text;
  const stretch = element(isMarked ? "mark" : "span", styleClasses[style]);
  if (style === usualCR) return stretch;
  if (style !== escapeStyle || isByte) stretch.append(text);
  else escaped.set(stretch.appendChild(new Text(escapeLabel(text))), text);
  return stretch;
}

/** @param {string} character */
function escapeLabel(character) {
  if (character === "\r") return "CR";
  if (character === "\ufeff") return "BOM";
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
}

/** @param {Note} note */
export function drawNote(note) {
  const links = note.links.flatMap(({ href, text }) => [" ", link(href, text)]);
  return element("span", `note ${note.class}`, note.text, ...links);
}
