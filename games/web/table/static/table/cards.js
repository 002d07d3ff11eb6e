/** The Spanish pack: what a code such as "12b" stands for, and what the card is called. */

import { fill } from "./wording.js";

/** Jokers have no rank of their own; this one sorts them last. */
export const JOKER = 13;

/** "o", "c", "e", "b", or "j" for a joker. @param {string} card */
export const suitOf = (card) => (card.startsWith("j") ? "j" : card.slice(-1));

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
