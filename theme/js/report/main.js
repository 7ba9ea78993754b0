// The report page. The script draws rows in place of the plain ones, which come back if it cannot.

import { loadCatalog } from "./catalog.js";
import { startCopy } from "./copy.js";
import { Diffs } from "./diffs.js";
import { startFilter } from "./filter.js";
import { startKeys } from "./keys.js";
import { showFirstEntry, startLinks } from "./links.js";
import { startProgress } from "./progress.js";
import { startReview } from "./review.js";
import { startRules } from "./rules.js";
import { Search } from "./search.js";
import { startToolbar } from "./toolbar.js";
import { Tree } from "./tree.js";

async function start() {
  const catalog = await loadCatalog();
  const diffs = new Diffs(catalog);
  startToolbar(diffs);
  startFilter(diffs);
  startLinks(diffs);
  startKeys(diffs);
  startCopy(diffs);
  startRules(diffs, catalog.rules);
  new Search(diffs);
  startProgress(diffs);
  startReview(diffs);
  new Tree(diffs);
  await showFirstEntry(diffs);
  document.documentElement.classList.add("ready");
}

start().catch((error) => {
  document.documentElement.classList.remove("scripted");
  throw error;
});
