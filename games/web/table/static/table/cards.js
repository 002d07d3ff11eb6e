/** The Spanish pack: what a code such as "12b" stands for, what the card is called, and how it is drawn. */

import { button, classes, fill, html, svg } from "./dom.js";

/** Jokers have no rank of their own; this one sorts them last. */
export const JOKER = 13;

/** @param {40 | 48} size */
export const ranksOf = (size) => [1, 2, 3, 4, 5, 6, 7, ...(size === 48 ? [8, 9] : []), 10, 11, 12];

/** @param {40 | 48} size */
export const packOf = (size) => ranksOf(size).flatMap((rank) => [..."oceb"].map((suit) => `${rank}${suit}`));

/** "o", "c", "e", "b", or "j" for a joker. @param {string} card */
const suitOf = (card) => (card.startsWith("j") ? "j" : card.slice(-1));

/** @param {string} card */
export const rankOf = (card) => (suitOf(card) === "j" ? JOKER : Number.parseInt(card, 10));

/** @param {string} card */
const order = (card) => rankOf(card) * 4 + Math.max(0, "oceb".indexOf(suitOf(card)));

/** @param {string[]} cards */
export const sorted = (cards) => [...cards].sort((a, b) => order(a) - order(b));

/** @param {string} card */
export function cardName(card) {
  const rank = rankOf(card);
  const ranks = { 1: gettext("ace"), 10: gettext("jack"), 11: gettext("knight"), 12: gettext("king") };
  const names = {
    o: gettext("%(rank)s of coins"),
    c: gettext("%(rank)s of cups"),
    e: gettext("%(rank)s of swords"),
    b: gettext("%(rank)s of clubs"),
  };
  const name = new Map(Object.entries(names)).get(suitOf(card));
  if (!name) return gettext("joker");
  return fill(name, { rank: new Map(Object.entries(ranks)).get(String(rank)) ?? rank });
}

/** "sevens" @param {number} rank */
export function rankName(rank) {
  const names = [
    gettext("aces"),
    gettext("twos"),
    gettext("threes"),
    gettext("fours"),
    gettext("fives"),
    gettext("sixes"),
    gettext("sevens"),
    gettext("eights"),
    gettext("nines"),
    gettext("jacks"),
    gettext("knights"),
    gettext("kings"),
    gettext("jokers"),
  ];
  return names[rank - 1] ?? "";
}

/** "two sevens". Whole phrases, because "un as" and "una sota" differ in gender. @param {number} count @param {number} rank */
export function cardsOfRank(count, rank) {
  if (count > 3) return fill(gettext("all four %(ranks)s"), { ranks: rankName(rank) });
  if (count > 1) {
    return fill(count === 2 ? gettext("two %(ranks)s") : gettext("three %(ranks)s"), {
      ranks: rankName(rank),
    });
  }
  const singles = [
    gettext("one ace"),
    gettext("one two"),
    gettext("one three"),
    gettext("one four"),
    gettext("one five"),
    gettext("one six"),
    gettext("one seven"),
    gettext("one eight"),
    gettext("one nine"),
    gettext("one jack"),
    gettext("one knight"),
    gettext("one king"),
  ];
  return singles[rank - 1] ?? "";
}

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
