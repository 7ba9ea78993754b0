// Draws the bar that stands for hidden rows, with the buttons that open it.

import { button, element } from "./dom.js";
import { count, number } from "./numbers.js";
import { drawNote } from "./row.js";
import { FOLDED, NEW, OLD } from "./sheet.js";

/** @import { Gap, Marker, Opened } from "./layout.js" */
/** @import { Reason } from "./catalog.js" */
/** @import { Sheet } from "./sheet.js" */

/** How many rows one click adds to the context. */
const contextStep = 20;

/** How many links to moved or repeated lines a marker shows. The rest show when it is opened. */
const markerTwins = 2;

/**
 * @param {Sheet} sheet
 * @param {Marker} marker
 * @param {Reason[]} reasons
 * @param {(change: (opened: Opened) => void) => void} update
 * @returns {HTMLElement}
 */
export function drawMarker(sheet, marker, reasons, update) {
  const bar =
    marker.folded.length > 0 ? drawFold(sheet, marker, reasons, update) : drawGap(sheet, marker.gaps[0], update);
  if (marker.heading) bar.append(element("code", "", marker.heading));
  return bar;
}

/** @type {typeof drawMarker} */
function drawFold(sheet, marker, reasons, update) {
  const { folded, open } = marker;
  const rows = folded.reduce((sum, { size }) => sum + size[OLD] + size[NEW], 0);
  const why = [...new Set(folded.map(({ state }) => reasons[state - FOLDED]))];
  const labels = [...new Set(why.map(({ label }) => label))].join(", ");
  const detail = why.length === 1 && why[0].detail ? ` ${why[0].detail}` : "";
  const unchanged = marker.gaps.reduce((sum, { from, to }) => sum + to - from, 0);
  const also = unchanged > 0 ? ` and ${number(unchanged)} unchanged` : "";
  const toggle = button("label", `${count(rows, `folded ${sheet.noun}`)}${also}: ${labels}${detail}`, () =>
    update((opened) => toggleFold(opened, marker)),
  );
  toggle.ariaExpanded = String(open);
  const twins = (open ? [] : folded)
    .flatMap(({ start, size }) => [OLD, NEW].flatMap((side) => sheet.notesIn(side, start[side], size[side])))
    .filter((note) => note.class === "twin");
  return element("div", "marker folded", toggle, ...twins.slice(0, markerTwins).map(drawNote));
}

/**
 * @param {Opened} opened
 * @param {Marker} marker
 */
export function toggleFold(opened, { folded, open }) {
  if (open) opened.folds.delete(folded[0].index);
  else opened.folds.set(folded[0].index, folded[folded.length - 1].index);
}

/**
 * @param {Sheet} sheet
 * @param {Gap} gap
 * @param {(change: (opened: Opened) => void) => void} update
 */
function drawGap(sheet, { step, from, to }, update) {
  const text = count(to - from, `unchanged ${sheet.noun}`);
  if (sheet.data.sparse) return element("div", "marker", element("span", "label", text));
  const rows = step.size[NEW];
  /** @type {(shown: {head?: number, tail?: number}) => () => void} */
  const show = (shown) => () =>
    update(({ context }) => context.set(step.index, { head: 0, tail: 0, ...context.get(step.index), ...shown }));
  const steps = element("span", "steps");
  if (to - from > contextStep) {
    const [isFirst, isLast] = [step.index === 0 && from === 0, step === sheet.steps.at(-1) && to === rows];
    const label = `Show ${count(contextStep, `more ${sheet.noun}`)}`;
    if (!isFirst) steps.append(button("down", "↓", show({ head: from + contextStep }), `${label} downward`));
    if (!isLast) steps.append(button("up", "↑", show({ tail: rows - to + contextStep }), `${label} upward`));
  }
  const all = button("label", text, show(to === rows ? { tail: rows - from } : { head: to }));
  all.title = "Show them all";
  return element("div", "marker", steps, all);
}
