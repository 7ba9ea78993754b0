// The index's controls. Their values stand in the address, so that a view can be linked and survives a reload.

import { replaceAddress } from "../base/history.js";
import { Listing } from "./listing.js";
import { keepPlace } from "./place.js";

/** @param {HTMLElement} controls */
function start(controls) {
  const listing = new Listing();
  const fields = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ ([...controls.querySelectorAll("[name]")]);
  const noMatch = document.querySelector(".no-match");
  const status = document.querySelector(".found");

  function apply() {
    const chosen = new URLSearchParams(fields.filter(({ value }) => value).map(({ name, value }) => [name, value]));
    listing.sort(chosen.get("sort") ?? "", chosen.get("q") ?? "");
    const { shown, total } = listing.filter(chosen.get("q") ?? "", chosen.get("show") ?? "");
    noMatch?.toggleAttribute("hidden", shown > 0);
    if (status)
      status.textContent = shown < total ? `${shown.toLocaleString("en")} of ${total.toLocaleString("en")} pairs` : "";
    replaceAddress({ search: chosen.toString() });
  }

  controls.addEventListener("input", apply);
  noMatch?.querySelector("button")?.addEventListener("click", () => {
    for (const field of fields) if (field.name !== "sort") field.value = "";
    apply();
    fields[0]?.focus();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    fields[0]?.focus();
  });

  const linked = new URLSearchParams(location.search);
  for (const field of fields) {
    field.value = linked.get(field.name) ?? "";
    if (!field.value) field.value = ""; // a menu goes blank for a value that it lacks
  }
  if (fields.some(({ value }) => value)) apply();
}

const controls = document.querySelector(".controls");
if (controls instanceof HTMLElement) start(controls);
keepPlace();
