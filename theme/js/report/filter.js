// The file filter's field. Its text stands in the address, so that a view can be linked and survives a reload.

import { replaceAddress } from "../base/history.js";
import { byId, inputById } from "./dom.js";

/** @import { Diffs } from "./diffs.js" */

/** The filter that the address asks for. */
export function linkedFilter() {
  return new URLSearchParams(location.search).get("filter") ?? "";
}

/** @param {Diffs} diffs */
export function startFilter(diffs) {
  const input = inputById("filter");
  document.addEventListener("filtered", () => {
    input.value = diffs.query;
    if (diffs.query === linkedFilter()) return;
    // A reload would clear the filter again to reach a file that it hides.
    const hidesLinked = !diffs.shown.some(({ data }) => location.hash.startsWith(`#${data.id}`));
    const search = diffs.query && String(new URLSearchParams({ filter: diffs.query }));
    replaceAddress(diffs.query && hidesLinked ? { search, hash: "" } : { search });
  });
  input.addEventListener("input", async () => {
    await diffs.filter(input.value);
    if (byId("changes").getBoundingClientRect().top < 0) byId("changes").scrollIntoView();
  });
}
