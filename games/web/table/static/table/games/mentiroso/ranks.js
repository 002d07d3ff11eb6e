/** Ranks as they are called out. Whole phrases, because "un as" and "una sota" differ in gender. */

import { JOKER, rankOf } from "../../cards.js";
import { fill } from "../../wording.js";

/** @param {40 | 48} pack */
export const ranksOf = (pack) => [1, 2, 3, 4, 5, 6, 7, ...(pack === 48 ? [8, 9] : []), 10, 11, 12];

/** Whether a card is what was claimed. @param {string} card @param {number} claim */
export const passesFor = (card, claim) => [claim, JOKER].includes(rankOf(card));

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

/** "two sevens" @param {number} count @param {number} rank */
export function claimText(count, rank) {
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
