/** The cards that lie face up: how large they can be, and how they make room for each other. */

/** @import {EscobaStage} from "./types.js" */
import { withVariables } from "../../table/dom.js";

/**
 * Tell the stylesheet how many columns one to four rows would need. It picks whichever gives the largest cards.
 * @param {HTMLElement} spread
 */
export function fitted(spread) {
  const count = Math.max(1, spread.childElementCount);
  const columns = [1, 2, 3, 4].map((rows) => [`columns-${rows}`, Math.ceil(count / rows)]);
  return withVariables(spread, Object.fromEntries(columns));
}

/**
 * Make `cards` the spread, sliding each from where it was. New ones come from `origin`.
 * @param {EscobaStage} stage @param {Element[]} cards @param {Element} origin @param {number} ms
 */
export async function rearrange(stage, cards, origin, ms) {
  const starts = new Map(
    cards.map((card) => [card, (card.isConnected ? card : origin).getBoundingClientRect()]),
  );
  const spread = stage.find(".escoba-table");
  spread.replaceChildren(...cards);
  fitted(spread);
  const slides = [...starts].map(([card, from]) => {
    const to = card.getBoundingClientRect();
    const [x, y] = [
      from.x + from.width / 2 - to.x - to.width / 2,
      from.y + from.height / 2 - to.y - to.height / 2,
    ];
    const transform = `translate(${x}px, ${y}px) scale(${from.height / to.height})`;
    return { card, transform };
  });
  await Promise.all(
    slides.map(({ card, transform }) => stage.animate(card, [{ transform }, { transform: "none" }], ms)),
  );
}
