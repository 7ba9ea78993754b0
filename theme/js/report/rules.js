// Fills in a repeated edit when it is opened: every site, and its example if the page holds none.

import { closest, element, link } from "./dom.js";
import { Box } from "./lazy.js";
import { lineAddress } from "./links.js";
import { number } from "./numbers.js";
import { drawRow } from "./row.js";
import { NEW, OLD } from "./sheet.js";

/** @import { Diffs } from "./diffs.js" */
/** @import { Rule } from "./manifest.js" */

/** How many line numbers stand in one entry of the list of sites. */
const sitesPerEntry = 60;

/**
 * @param {Diffs} diffs
 * @param {Rule} rule
 */
function drawSites(diffs, { sites }) {
  /** @type {number[][]} */
  const entries = [];
  for (let at = 0; at < sites.length; at += 3) {
    const last = entries.at(-1);
    if (last && sites[last[0]] === sites[at] && last.length < sitesPerEntry) last.push(at);
    else entries.push([at]);
  }
  const draw = (/** @type {number} */ index) => {
    const { id, path } = diffs.cards[sites[entries[index][0]]].data;
    const links = entries[index].map((at) =>
      link(lineAddress(id, sites[at + 1], sites[at + 2]), number(sites[at + 2] + 1)),
    );
    return element("p", "", element("b", "", path), ...links);
  };
  const box = new Box({ count: entries.length, perBox: 30, height: (from, to) => (to - from) * 48, draw });
  return element("div", "sites", box.element);
}

/**
 * @param {Diffs} diffs
 * @param {Rule} rule
 */
async function drawExample(diffs, { example: [file, ...lines] }) {
  const sheet = diffs.cards[file].exact?.sheet;
  if (!sheet) return "";
  const rows = [];
  for (const side of [OLD, NEW]) {
    for (let row = sheet.rowOf(side, lines[2 * side]); row < sheet.rowOf(side, lines[2 * side + 1]); row++) {
      const step = sheet.stepOf(side, row);
      if (step) rows.push(await drawRow(sheet, step, row - step.start[side], [side], false));
    }
  }
  return element("pre", "rows", ...rows);
}

/**
 * @param {Diffs} diffs
 * @param {Record<string, Rule>} rules
 */
export function startRules(diffs, rules) {
  const fill = async (/** @type {EventTarget | null} */ details) => {
    const item = closest(details, ".rule");
    if (!item || !(details instanceof HTMLDetailsElement) || details.querySelector(".sites")) return;
    const sites = details.appendChild(drawSites(diffs, rules[item.id]));
    if (!item.querySelector(".rows")) sites.before(await drawExample(diffs, rules[item.id]));
  };
  document.addEventListener("toggle", ({ target }) => fill(target), true);
  document.querySelectorAll(".rule details[open]").forEach(fill);
}
