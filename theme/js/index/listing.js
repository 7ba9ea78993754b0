// Filters and sorts the index's rows in place. Pairs stay under their package.

/**
 * @typedef {object} Row
 * @property {HTMLElement} element
 * @property {string} text what a filter's words are looked for in, in lower case
 * @property {DOMStringMap} facts
 */

/**
 * @typedef {object} Group
 * @property {HTMLElement} element
 * @property {string} name
 * @property {string} key the name, plainly spelled
 * @property {Row[]} rows as listed
 */

/** @type {Map<string, (facts: DOMStringMap) => boolean>} */
const tests = new Map([
  ["attention", (facts) => Boolean(facts.attention)],
  ["breaks", (facts) => Boolean(facts.breaks)],
  ["high", (facts) => Boolean(facts.high)],
  ["signals", (facts) => Boolean(facts.high ?? facts.notices)],
  ["new", (facts) => Boolean(facts.new)],
  ["fixes", (facts) => hasFinding(facts, "advisory-fixed")],
  ["affected", (facts) => hasFinding(facts, "advisory") || hasFinding(facts, "advisory-remaining")],
  ["unreviewed", (facts) => facts.review !== "reviewed" && facts.review !== "rejected" && !facts.failed],
  ["reviewed", (facts) => facts.review === "reviewed"],
  ["rejected", (facts) => facts.review === "rejected"],
  ["failed", (facts) => Boolean(facts.failed)],
]);

/**
 * @param {DOMStringMap} facts
 * @param {string} id
 */
function hasFinding({ findings = "" }, id) {
  return findings.split(" ").includes(id);
}

/**
 * What a row weighs in each order. The heaviest comes first, and a package weighs as much as its heaviest row.
 * @type {Map<string, (facts: DOMStringMap) => number>}
 */
const weights = new Map([
  ["date", (facts) => Number(facts.date ?? 0)],
  ["logic", (facts) => Number(facts.logic ?? 0)],
  ["read", (facts) => Number(facts.read ?? 0)],
  ["changed", (facts) => Number(facts.changed ?? 0)],
  ["signals", gravity],
]);

/**
 * A rejection or a high signal outweighs any break in the reader's code, and that any number of notices.
 * @param {DOMStringMap} facts
 */
function gravity({ review, high = "0", breaks = "0", notices = "0", attention = "0" }) {
  const alarms = Number(high) + Number(review === "rejected");
  return alarms * 1e9 + Number(breaks) * 1e4 + Number(notices) + Number(attention);
}

/** Words that ask for a state. As text, "reviewed" would also be found in "not reviewed". */
const states = ["reviewed", "unreviewed"];

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
const all = (parent, selector) => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

/** @param {Element | null} element */
const lowerText = (element) => element?.textContent?.toLowerCase() ?? "";

/**
 * Puts siblings in the given order. Taking them out at once is far quicker than moving each.
 * @param {{ element: HTMLElement }[]} items
 */
function arrange(items) {
  const parent = items[0]?.element.parentNode;
  if (!parent || items.every(({ element }, i) => parent.children[i] === element)) return;
  parent.replaceChildren();
  const ordered = document.createDocumentFragment();
  for (const { element } of items) ordered.append(element);
  parent.append(ordered);
}

/**
 * Spells text so that the ways to write one package agree: "Zope.Interface" and "zope-interface".
 * @param {string} text
 */
const plainly = (text) => text.toLowerCase().replace(/[-_.]+/g, "-");

/**
 * The words of a query. A package may come with its version, as in "requests@2.0", "requests==2.0" or a purl.
 * @param {string} query
 */
function wordsOf(query) {
  const named = query
    .replace(/(pkg:\S+?)[?#]\S*/gi, "$1")
    .replace(/pkg:maven\/([^\s/]+)\//gi, "maven:$1:")
    .replace(/pkg:(\w+)\//gi, "$1:")
    .replace(/\bnot\s+reviewed\b/gi, "unreviewed")
    .replaceAll("%40", "@");
  return plainly(named.replace(/([^\s:])(@|==)/g, "$1 ")).split(/\s+/);
}

/**
 * All that a row says, also on hover, but for its counts of lines, in which any short number would be found.
 * @param {HTMLElement} row
 */
function textOf(row) {
  const parts = all(row, ".versions > :first-child, .use, time, .badge, .cause, .finding");
  return [row.dataset.findings ?? "", ...parts.map((part) => `${part.textContent} ${part.title}`)].join(" ");
}

/** @returns {Group[]} */
function readGroups() {
  return all(document, ".package").map((element) => {
    const name = element.dataset.name ?? "";
    // With the ecosystem before the name, "npm:express" finds what a manifest calls so.
    const heading = `${lowerText(element.querySelector("h2 .badge"))}:${name.toLowerCase()}`;
    const rows = all(element, ".pair").map((row) => ({
      element: row,
      facts: row.dataset,
      text: plainly(`${heading} ${textOf(row)}`),
    }));
    return { element, name, key: plainly(name), rows };
  });
}

export class Listing {
  /** @type {Group[] | undefined} */
  #read;
  #order = "";

  /** The page is read at the first use of a control, so that loading it costs nothing. */
  get #groups() {
    this.#read ??= readGroups();
    return this.#read;
  }

  /**
   * Shows the pairs that have every word of the query and pass the named test.
   * @param {string} query
   * @param {string} show
   */
  filter(query, show) {
    const words = wordsOf(query);
    const texts = words.filter((word) => !states.includes(word));
    const matches = (/** @type {string} */ text) => texts.every((word) => text.includes(word));
    const asked = [show, ...words.filter((word) => states.includes(word))].filter((name) => tests.has(name));
    const passes = (/** @type {DOMStringMap} */ facts) => asked.every((name) => tests.get(name)?.(facts));
    let shown = 0;
    let total = 0;
    for (const { element, rows } of this.#groups) {
      const before = shown;
      for (const row of rows) {
        if (!row.element.toggleAttribute("hidden", !(matches(row.text) && passes(row.facts)))) shown++;
      }
      total += rows.length;
      element.toggleAttribute("hidden", shown === before);
    }
    for (const section of all(document, ".mentions")) {
      const left = all(section, "li").filter(
        (item) => !item.toggleAttribute("hidden", asked.length > 0 || !matches(plainly(lowerText(item)))),
      );
      section.toggleAttribute("hidden", left.length === 0);
    }
    return { shown, total };
  }

  /**
   * A package that the query names in full comes first.
   * @param {string} order "name", a key of weights, or "" for the order as listed
   * @param {string} query
   */
  sort(order, query) {
    const names = wordsOf(query).flatMap((word) => [word, word.slice(word.indexOf(":") + 1)]);
    const named = new Set(this.#groups.filter(({ key }) => names.includes(key)).map(({ name }) => name));
    if ([order, ...named].join() === this.#order) return;
    this.#order = [order, ...named].join();
    const measure = weights.get(order);
    // Nobody knows what a pair that failed would weigh, so it stays in sight.
    const weigh = (/** @type {DOMStringMap} */ facts) => (measure ? measure(facts) + (facts.failed ? 1e15 : 0) : 0);
    const groups = this.#groups.map(({ element, name, rows }) => {
      const weighed = rows.map(({ element, facts }) => ({ element, weight: weigh(facts) }));
      arrange(weighed.sort((a, b) => b.weight - a.weight));
      return { element, name, weight: weighed[0]?.weight ?? 0 };
    });
    const { compare } = new Intl.Collator("en", { numeric: true });
    groups.sort(order === "name" ? (a, b) => compare(a.name, b.name) : (a, b) => b.weight - a.weight);
    arrange(groups.sort((a, b) => Number(named.has(b.name)) - Number(named.has(a.name))));
  }
}
