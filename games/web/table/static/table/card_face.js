/** Draws cards. No other module knows what one looks like. */

import { cardName, JOKER, rankOf } from "./cards.js";
import { button, classes, html, svg } from "./dom.js";

const DECK = new URL("../cards/deck.svg", import.meta.url).pathname;

/** Drawings from the deck, one over another. @param {string[]} ids */
const drawing = (...ids) =>
  svg(
    "svg",
    { viewBox: "0 0 200 306", class: "face", "aria-hidden": "true" },
    ...ids.map((id) => svg("use", { href: `${DECK}#${id}` })),
  );

/** The four jokers share one drawing. @param {string} card */
const design = (card) => (rankOf(card) === JOKER ? "joker" : card);

/**
 * @param {string} card
 * @param {number} [value] What the card counts, shown where that is not its number.
 */
function face(card, value) {
  const seal = value === undefined || value === rankOf(card) ? [] : [`value-${value}`];
  return drawing(`card-${design(card)}`, ...seal);
}

/** @param {string} card @param {SVGElement} content */
const picture = (card, content) =>
  html(
    "span",
    { class: "playing-card", role: "img", "aria-label": cardName(card), "data-key": card },
    content,
  );

/** A card that is only looked at. @param {string} card @param {{value?: number}} [options] */
export const cardPicture = (card, { value } = {}) => picture(card, face(card, value));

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

export const cardBack = () => html("span", { class: "playing-card back" }, drawing("card-back"));

/**
 * Cards in a line, too small for pips: each shows its number and suit.
 * @param {string[]} cards
 * @param {(card: string) => number} [worth] What a card counts, shown where that is not its number.
 */
export function cardStrip(cards, worth = rankOf) {
  const pictures = cards.map((card) => {
    const small = picture(card, drawing(`small-${design(card)}`));
    if (worth(card) !== rankOf(card)) small.append(html("b", { class: "card-value" }, String(worth(card))));
    return small;
  });
  return html("span", { class: "card-strip" }, ...pictures);
}
