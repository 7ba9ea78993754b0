// Runs in the head of every page, so that the chosen colours are there at the first paint.

import { recall, remember } from "./storage.js";

const root = document.documentElement;
root.classList.add("scripted");
root.dataset.scheme = recall("scheme") ?? "system";

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element) || target.id !== "scheme") return;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const shown = root.dataset.scheme === "system" ? system : root.dataset.scheme;
  const chosen = shown === "dark" ? "light" : "dark";
  // Switching back to the system's choice follows the system again.
  root.dataset.scheme = chosen === system ? "system" : chosen;
  remember("scheme", chosen === system ? null : chosen);
});
