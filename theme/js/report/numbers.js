// Counting, and searching sorted things.

/** @param {number} n */
export function number(n) {
  return String(n).replace(/\B(?=(\d{3})+$)/g, ",");
}

/**
 * @param {number} n
 * @param {string} noun whose plural ends in s
 */
export function count(n, noun) {
  return `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
}

/**
 * The index of the last item whose key is at most value, or -1. Keys must ascend.
 * @template T
 * @param {ArrayLike<T>} items
 * @param {(item: T) => number} key
 * @param {number} value
 */
export function lastUpTo(items, key, value) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (key(items[middle]) <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
