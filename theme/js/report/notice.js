// A remark at the foot of the screen, for what the page could not do.

import { button, byId, element } from "./dom.js";

const notice = Object.assign(element("div", ""), { id: "notice", role: "status" });
byId("changes").append(notice);

/** @param {string} text "" takes the remark away */
export function notify(text) {
  const close = button("", "Close", () => notify(""));
  notice.replaceChildren(...(text ? [element("p", "", text, close)] : []));
}
