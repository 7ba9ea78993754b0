// What the page says of its files, as render/web writes it.

import { inflate } from "./blocks.js";
import { byId } from "./dom.js";

/**
 * @typedef {object} Catalog
 * @property {FileData[]} files in reading order
 * @property {Reason[]} reasons by fold
 * @property {Rule[]} rules the repeated edits
 *
 * @typedef {object} FileData
 * @property {string} id its anchor
 * @property {string} path
 * @property {string} [oldPath] of a renamed file
 * @property {string} title the path, or both paths of a rename
 * @property {string} key a digest of its path and content
 * @property {string} status
 * @property {number} added
 * @property {number} deleted
 * @property {number} toRead
 * @property {boolean} [unshown] it changed in a way that no rows show, as a binary that was not opened does
 * @property {string} [folded] why, if all of its lines are
 * @property {{text: string, class: string}[]} [badges]
 * @property {string[]} [facts]
 * @property {[name: string, change: string, line: number][]} [declarations] a removed one's line is an old one
 * @property {{href: string, where: string, text: string, removed?: boolean}[]} [places] that only this build has
 * @property {{label: string, source: string}[]} [images]
 * @property {SheetData} [sheet]
 * @property {SheetData} [withoutNames] the token view that ignores renamed short identifiers
 *
 * @typedef {object} SheetData
 * @property {number} first its first stored row
 * @property {number[]} steps four numbers each: state, old rows skipped, old rows, new rows
 * @property {number[][][]} broken long lines, by side: the line, its first row, its rows, then the width of each
 * @property {boolean} [sparse] only the ends of each unchanged step are stored
 * @property {boolean} [crlf] most lines end so
 * @property {{row: number, text: string}[]} [headings]
 * @property {number[]} [notes] side, row, class, text, number of links; then name, address and line of each link
 * @property {string[]} [phrases] the strings of the notes
 *
 * @typedef {{label: string, detail?: string}} Reason
 *
 * @typedef {object} Rule
 * @property {string} id its anchor
 * @property {string} before
 * @property {string} after
 * @property {string[]} [wildcards] the names in those two that stand for other text
 * @property {string} spread its count of sites and files, in words
 * @property {[file: number, oldStart: number, oldEnd: number, newStart: number, newEnd: number]} example lines
 * @property {number[]} sites three numbers each: file, side, line
 */

/** @returns {Promise<Catalog>} */
export async function loadCatalog() {
  return JSON.parse(new TextDecoder().decode(await inflate(byId("catalog"))));
}
