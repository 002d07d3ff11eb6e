import { cardStrip, cardsOfRank } from "../../table/cards.js";

/** A move in brief: its cards, and what they are said to be. @param {{cards?: string[], claim?: number}} move */
export const picture = ({ cards, claim = 0 }) =>
  cards ? [cardStrip(cards), cardsOfRank(cards.length, claim)] : [gettext("Liar!")];
