/** Escoba, as the table sees it. */

/** @import {Game} from "../../types.js" */
/** @import {EscobaEvent, EscobaView} from "./types.js" */
import { Board } from "./board.js";
import { escobas, pile } from "./winnings.js";

export { animate } from "./animation.js";
export { scoreSheet } from "./score_sheet.js";

/** @type {Game<EscobaView, EscobaEvent>["newBoard"]} */
export const newBoard = () => new Board();

/** @type {Game<EscobaView, EscobaEvent>["seatFacts"]} */
export function seatFacts(view, _seat, side) {
  return [pile(view.captured[side] ?? 0), escobas(view.escobas[side] ?? 0)];
}
