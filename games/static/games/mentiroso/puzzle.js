import { cardStrip } from "../../table/cards.js";

/** A move in brief, for a puzzle's verdict. @param {{cards?: string[]}} move */
export const picture = ({ cards }) => [cards ? cardStrip(cards) : gettext("Liar!")];
