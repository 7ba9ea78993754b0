// Making and finding elements. Text from a package only ever becomes a text node.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} className
 * @param {string} text
 * @param {() => void} action
 * @param {string} [label] for a text that does not explain itself
 */
export function button(className, text, action, label) {
  const made = element("button", className, text);
  made.addEventListener("click", action);
  if (label) made.title = made.ariaLabel = label;
  return made;
}

/**
 * @param {string} href
 * @param {...(Node | string)} children
 */
export function link(href, ...children) {
  const made = element("a", "", ...children);
  made.setAttribute("href", href);
  return made;
}

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the report's template lacks #${id}`);
  return found;
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * The nearest element that matches, from node upward.
 * @param {EventTarget | null} node
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function closest(node, selector) {
  const start = node instanceof Text ? node.parentElement : node;
  return start instanceof Element ? start.closest(selector) : null;
}

/**
 * Moves the focus to an element that is no stop for the Tab key.
 * @param {HTMLElement} target
 */
export function focus(target) {
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

/** The selection, if it starts or ends in rows or lies among the files' cards. */
export function selectedRows() {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return undefined;
  // Firefox splits a selection around what cannot be selected.
  const range = selection.getRangeAt(0).cloneRange();
  const last = selection.getRangeAt(selection.rangeCount - 1);
  range.setEnd(last.endContainer, last.endOffset);
  const touchesRows = [range.startContainer, range.endContainer].some((node) => closest(node, ".rows"));
  return touchesRows || closest(range.commonAncestorContainer, "#diffs") ? range : undefined;
}
