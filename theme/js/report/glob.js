// What the file filter understands: a piece of a path, or a glob.

/** @type {Record<string, string>} */
const wildcards = { "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]" };

/**
 * Text matches anywhere in a path. A glob matches all of it, or, without a slash, the file's name.
 * A leading ! turns either around. Case is ignored. A renamed file matches by either of its paths.
 * @param {string} query
 * @returns {(paths: string[]) => boolean}
 */
export function matcher(query) {
  if (query.length > 1 && query.startsWith("!")) {
    const matches = matcher(query.slice(1));
    return (paths) => !matches(paths);
  }
  const literally = (/** @type {string} */ path) => path.toLowerCase().includes(query.toLowerCase());
  if (!/[*?]|\{.*\}|\[.+\]/.test(query)) return (paths) => paths.some(literally);
  const glob = new RegExp(`${query.includes("/") ? "^" : "(?:^|/)"}${translate(query)}$`, "i");
  return (paths) => paths.some((path) => glob.test(path) || literally(path));
}

/**
 * @param {string} glob
 * @returns {string}
 */
function translate(glob) {
  return glob.replace(/\*\*\/|\*+|\{[^{}]*\}|\[!?(?:\w-\w|[\w.])+\]|\W/g, (part) => {
    if (part.startsWith("*") || part === "?") return wildcards[part] ?? ".*";
    if (part.length === 1) return `\\${part}`;
    if (part.startsWith("{")) return `(?:${part.slice(1, -1).split(",").map(translate).join("|")})`;
    // A range that runs backward would be a syntax error.
    return part.replace("!", "^").replace(/(\w)-(\w)/g, (range, low, high) => (low <= high ? range : low + high));
  });
}
