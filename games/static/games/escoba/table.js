/** Escoba, as the table sees it. */

/** @import {Game} from "../../table/types.js" */
/** @import {EscobaEvent, EscobaView} from "./types.js" */
import { Board } from "./board.js";
import { escobas, pile } from "./winnings.js";

export { animate } from "./animation.js";
export { scoreSheet } from "./score_sheet.js";

/** @type {Game<EscobaView, EscobaEvent>["newBoard"]} */
export const newBoard = () => new Board();

/** @type {Game<EscobaView, EscobaEvent>["seatFacts"]} */
export const seatFacts = (view, _seat, side) => [
  pile(view.captured[side] ?? 0),
  escobas(view.escobas[side] ?? 0),
];

export const tunes = { escoba: { pitches: [3, 7, 10, 15, 19], beat: 0.07 } };
