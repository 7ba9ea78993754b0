// Draws one row. render/web/internal/sheet writes the same elements as plain HTML, and a test holds the two equal.

import { blockOf, styleLimit } from "./blocks.js";
import { element, link } from "./dom.js";
import { LEFT_OUT, NEW, OLD, UNCHANGED } from "./sheet.js";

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
  const { first, text, starts, styles, styleStarts } = await blockOf(stored);
  const last = styleStarts[stored - first + 1] - 1;
  const code = element(tag, endingClasses[styles[last]]);
  let at = starts[stored - first];
  for (const value of styles.subarray(styleStarts[stored - first], last)) {
    const bytes = text.subarray(at, at + Math.floor(value / styleLimit));
    code.append(drawStretch(bytes, value % marked, (value & marked) !== 0));
    at += bytes.length;
  }
  return code;
}

/**
 * @param {Uint8Array} bytes
 * @param {number} style
 * @param {boolean} isMarked
 */
function drawStretch(bytes, style, isMarked) {
  const text = decoder.decode(bytes);
  if (style === 0 && !isMarked) return text;
  const stretch = element(isMarked ? "mark" : "span", styleClasses[style]);
  const isByte = bytes.length === 1 && bytes[0] > 127;
  if (style === usualCR) return stretch;
  if (style !== escapeStyle) stretch.append(text);
  else if (isByte) stretch.append(`\\x${bytes[0].toString(16).toUpperCase()}`);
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
