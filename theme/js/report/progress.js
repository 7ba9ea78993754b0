// How much is left to read: above the file tree, and in the headline.

import { byId, element } from "./dom.js";
import { count, number } from "./numbers.js";

/** @import { Diffs } from "./diffs.js" */

/** @param {Diffs} diffs */
export function startProgress(diffs) {
  const [inTree, inHeadline] = [element("b", "left"), element("span", "left")];
  (document.querySelector("#ledger h2 small") ?? document.querySelector("#ledger h2"))?.append(inHeadline);
  const show = () => {
    const { shown, cards } = diffs;
    const left = cards.filter((card) => card.isLeftToRead);
    const viewed = cards.filter((card) => card.viewed).length;
    const lines = left.reduce((sum, { data }) => sum + data.toRead, 0);
    const rest = left.length > 0 ? `${count(left.length, "file")}, ${count(lines, "line")} left` : "Nothing left";
    inTree.textContent = rest;
    inHeadline.textContent = viewed ? ` ${rest} to view.` : "";
    const share = shown.length < cards.length ? `${number(shown.length)} of ` : "";
    const progress = viewed ? [`, ${number(viewed)} viewed `, inTree] : [];
    byId("file-count").replaceChildren(share + count(cards.length, "file"), ...progress);
  };
  for (const event of ["filtered", "viewed"]) document.addEventListener(event, show);
  addEventListener("storage", () => {
    const changed = diffs.cards.filter((card) => card.recallViewed());
    if (changed.length > 0) document.dispatchEvent(new Event("viewed"));
  });
}
