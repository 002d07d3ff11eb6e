/** @import {Play} from "./types.js" */
import { cardStrip } from "../../table/cards.js";
import { cardValue } from "./scoring.js";

/** A move in brief, for a puzzle's verdict. @param {Play} move */
export const picture = ({ card, capture }) => [
  cardStrip([card], cardValue),
  capture.length > 0 && "+",
  capture.length > 0 && cardStrip(capture, cardValue),
];
