/** What a card may be passed off as. */

import { JOKER, rankOf } from "../../table/cards.js";

/** Whether a card is what was claimed. @param {string} card @param {number} claim */
export const passesFor = (card, claim) => [claim, JOKER].includes(rankOf(card));
