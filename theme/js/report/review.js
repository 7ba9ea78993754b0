// The command that records a review: copying it, and offering it once nothing is left to read.

/** @import { Diffs } from "./diffs.js" */

/** @param {Element} command */
function startCopying(command) {
  const [code, copy] = [command.querySelector("code"), command.querySelector("button")];
  if (!code || !copy) return;
  copy.addEventListener("click", async () => {
    getSelection()?.selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(code.textContent ?? "");
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Selected"; // a page served without https has no clipboard
    }
  });
}

/** @param {Diffs} diffs */
export function startReview({ cards }) {
  for (const command of document.querySelectorAll(".command")) startCopying(command);
  const offer = document.querySelector("#review-offer p");
  if (!offer || cards.length === 0) return;
  const update = () =>
    offer.toggleAttribute(
      "hidden",
      cards.some((card) => card.isLeftToRead),
    );
  document.addEventListener("viewed", update);
  offer.querySelector(".dismiss")?.addEventListener("click", () => offer.toggleAttribute("hidden", true));
  if (!document.querySelector("#review .badge.reviewed")) update();
}
