// Completes the repeated edits: the rules and examples that the page has no room for as HTML, and every site.

import { closest, element, link } from "./dom.js";
import { Box } from "./lazy.js";
import { lineAddress } from "./links.js";
import { notify } from "./notice.js";
import { number } from "./numbers.js";
import { drawRow } from "./row.js";
import { NEW, OLD } from "./sheet.js";

/** @import { Diffs } from "./diffs.js" */
/** @import { Rule } from "./catalog.js" */

/** How many line numbers stand in one entry of the list of sites. */
const sitesPerEntry = 60;

/** A list of up to this many sites is drawn whole, and so prints whole. */
const eagerSites = 5000;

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
  const height = (/** @type {number} */ from, /** @type {number} */ to) => (to - from) * 48;
  const box = new Box({ count: entries.length, perBox: 30, height, draw, eager: sites.length <= 3 * eagerSites });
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
 * The same elements as templates/report/rules.html.
 * @param {Rule} rule
 */
function drawRule({ id, before, after, spread, wildcards = [] }) {
  const marked = (/** @type {string} */ text) =>
    text.split(/(\$\d+…?)/).map((part) => (wildcards.includes(part) ? element("var", "", part) : part));
  const [old, now] = [element("del", "", ...marked(before)), element("ins", "", ...marked(after))];
  const edit = !before ? [now, " added"] : after ? [old, " → ", now] : [old, " removed"];
  const sites = element("details", "", element("summary", "", spread));
  return Object.assign(element("div", "rule", element("pre", "edit", ...edit), sites), { id });
}

/**
 * @param {Diffs} diffs
 * @param {Rule[]} rules
 */
export function startRules(diffs, rules) {
  const byId = new Map(rules.map((rule) => [rule.id, rule]));
  /** @param {Element} item */
  const addExample = async (item) => {
    const rule = byId.get(item.id);
    if (rule && !item.querySelector(".rows")) item.firstElementChild?.after(await drawExample(diffs, rule));
    return /** @type {HTMLElement} */ (item);
  };
  const more = /** @type {HTMLDetailsElement | null} */ (document.querySelector(".more-rules"));
  const plain = [...document.querySelectorAll(".rule")];
  const rest = rules.slice(plain.length);
  const height = (/** @type {number} */ from, /** @type {number} */ to) => (to - from) * 90;
  const box = new Box({ count: rest.length, perBox: 20, height, draw: (index) => addExample(drawRule(rest[index])) });
  if (rest.length > 0) more?.append(box.element);
  plain.filter((item) => !more?.contains(item)).forEach(addExample);
  more?.addEventListener("toggle", () => plain.forEach(addExample), { once: true });

  const addSites = (/** @type {EventTarget | null} */ details) => {
    const rule = byId.get(closest(details, ".rule")?.id ?? "");
    if (rule && details instanceof Element && !details.querySelector(".sites")) details.append(drawSites(diffs, rule));
  };
  document.addEventListener("toggle", ({ target }) => addSites(target), true);
  document.querySelectorAll(".rule details[open]").forEach(addSites);

  const followAddress = async () => {
    const id = location.hash.slice(1);
    if (id.startsWith("rule-") && !byId.has(id)) notify("The linked repeated edit is not in this report.");
    const index = rest.findIndex((rule) => rule.id === id);
    if (index < 0 || !more) return;
    more.open = true;
    (await box.reveal(index)).scrollIntoView();
  };
  // An entry with a state is one that the reader comes back to.
  addEventListener("hashchange", () => history.state || followAddress());
  followAddress();
}
