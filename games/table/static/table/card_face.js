/** Draws cards. No other module knows what one looks like. */

import { cardName, JOKER, rankOf, suitOf } from "./cards.js";
import { button, classes, html, svg } from "./dom.js";

/** Each suit's mark, on a 24 by 24 grid. @type {Record<string, string>} */
const MARKS = {
  o: "M12 1a11 11 0 1 0 .01 0zM12 5a7 7 0 1 1-.01 0zM12 7.5a4.5 4.5 0 1 0 .01 0z",
  c: "M3 2h18c0 7-3 10.5-7.5 11.5V19l5 2v2h-13v-2l5-2v-5.5C6 12.5 3 9 3 2z",
  e: "M12 0l2.5 4v11H19v2.5h-5.5V21l1 3h-5l1-3v-3.5H5V15h4.5V4z",
  b: "M13 1c3-2 8 1 6.5 5l-1.5 3 2 2-3.5.5L8 23c-1.5 1.5-4.5 0-3.5-2l4-9.5L7 9l3-.5z",
  j: "M12 1l3 7.5 8 .5-6.2 5.2 2 7.8-6.8-4.3L5.2 22l2-7.8L1 9l8-.5z",
};

/**
 * The corner alone tells the card, because the next one in a hand may cover the rest.
 * @param {string} card
 * @param {number} [value] What the card counts, shown where that is not its number.
 */
function face(card, value) {
  const rank = rankOf(card);
  const mark = MARKS[suitOf(card)] ?? "";
  return svg(
    "svg",
    { viewBox: "0 0 60 92", class: `face suit-${suitOf(card)}`, "aria-hidden": "true" },
    svg("text", { x: 19, y: 27, class: "face-number" }, rank === JOKER ? "J" : String(rank)),
    svg("path", { d: mark, transform: "translate(2 36) scale(1.6)" }),
    value !== undefined && value !== rank && svg("text", { x: 56, y: 87, class: "face-value" }, `=${value}`),
  );
}

/** A card that is only looked at. @param {string} card @param {{value?: number}} [options] */
export const cardPicture = (card, { value } = {}) =>
  html(
    "span",
    { class: "playing-card", role: "img", "aria-label": cardName(card), "data-key": card },
    face(card, value),
  );

/**
 * A card that can be picked. Without `onPress` it is disabled.
 * @param {string} card
 * @param {{picked: boolean, lit?: boolean, dimmed?: boolean, value?: number, onPress: (() => void) | null}} options
 */
export function cardButton(card, { picked, lit = false, dimmed = false, value, onPress }) {
  const attributes = {
    class: classes("playing-card", lit && "lit", dimmed && "dimmed"),
    "aria-label": cardName(card),
    "aria-pressed": String(picked),
    "data-key": card,
    disabled: !onPress,
  };
  return button(attributes, () => onPress?.(), face(card, value));
}

export const cardBack = () => html("span", { class: "playing-card back" });

/** Small cards in a line. @param {string[]} cards */
export const cardStrip = (cards) =>
  html("span", { class: "card-strip" }, ...cards.map((card) => cardPicture(card)));
