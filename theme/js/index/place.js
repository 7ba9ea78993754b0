// Brings the reader back to the same pair. Packages far from the screen have only an estimated height.

import { keepPlaceInHistory } from "../base/history.js";

/** @param {Element} element */
const reachesScreen = (element) => element.getBoundingClientRect().bottom > 0;

export function keepPlace() {
  const pairs = () => [...document.querySelectorAll(".pair")];
  /** @type {{scrollY: number, index: number, top: number} | null} */
  const left = history.state;
  keepPlaceInHistory(() => {
    const first = [...document.querySelectorAll(".package")].find(reachesScreen);
    const pair = [...(first?.querySelectorAll(".pair") ?? [])].find(reachesScreen);
    return { scrollY, index: pair ? pairs().indexOf(pair) : -1, top: pair?.getBoundingClientRect().top };
  });
  if (!left) return;
  const pair = pairs()[left.index];
  // The packages around it get their true heights over the first frames.
  const settle = (frames = 3) => {
    scrollBy(0, pair ? pair.getBoundingClientRect().top - left.top : left.scrollY - scrollY);
    if (frames > 0) requestAnimationFrame(() => settle(frames - 1));
  };
  settle();
}
