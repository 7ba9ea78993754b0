// The store: the rows of all files in one sequence, cut into gzipped blocks at the end of the page.
// A block holds the text of its rows and then their styles. render/web/internal/sheet writes them.

import { lastUpTo } from "./numbers.js";

/** A value of the styles below this ends a row; any other is a length times this, plus a style. */
export const styleLimit = 16;
const endsLine = 0;

/** How many inflated blocks are kept. */
const cacheSize = 256;

/**
 * @typedef {object} Block
 * @property {number} first its first row
 * @property {Uint8Array} text
 * @property {number[]} starts of each row in text, then the end of the text
 * @property {Uint32Array} styles
 * @property {number[]} styleStarts likewise in styles
 */

export const blockElements = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("script[data-first]")]);

/** @type {Map<number, Promise<Block>>} */
const cache = new Map();

/** @type {WeakMap<Promise<Block>, Block>} */
const inflated = new WeakMap();

/** @param {HTMLElement} script */
export async function inflate(script) {
  const stream = new Response(decodeBase64(script.textContent)).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {string} text */
function decodeBase64(text) {
  return Uint8Array.fromBase64?.(text) ?? Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

/** @param {number} index */
export function loadBlock(index) {
  const block = cache.get(index) ?? readBlock(blockElements[index]);
  if (!cache.has(index)) block.then((read) => inflated.set(block, read), reportError);
  cache.delete(index);
  cache.set(index, block);
  if (cache.size > cacheSize) cache.delete(cache.keys().next().value ?? index);
  return block;
}

const firstRows = blockElements.map((script) => Number(script.dataset.first));

/** @param {number} row */
export function blockIndexOf(row) {
  return lastUpTo(firstRows, (first) => first, row);
}

/** @param {number} row */
export function blockOf(row) {
  return loadBlock(blockIndexOf(row));
}

/**
 * A row's block, if that is inflated already.
 * @param {number} row
 */
export function loadedBlockOf(row) {
  const loading = cache.get(blockIndexOf(row));
  return loading && inflated.get(loading);
}

/**
 * @param {HTMLElement} script
 * @returns {Promise<Block>}
 */
async function readBlock(script) {
  const bytes = await inflate(script);
  const length = Number(script.dataset.text);
  const [starts, styleStarts] = [[0], [0]];
  const styles = new Uint32Array(bytes.length - length);
  for (let at = length, offset = 0, count = 0; at < bytes.length; ) {
    let value = 0;
    for (let shift = 0, more = true; more; shift += 7) {
      more = bytes[at] > 127;
      value |= (bytes[at++] & 127) << shift;
    }
    styles[count++] = value;
    offset += value === endsLine ? 1 : Math.floor(value / styleLimit);
    if (value < styleLimit) {
      starts.push(offset);
      styleStarts.push(count);
    }
  }
  return { first: Number(script.dataset.first), text: bytes.subarray(0, length), starts, styles, styleStarts };
}
