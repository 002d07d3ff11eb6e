/** Mentiroso, as the table sees it. */

/** @import {Game} from "../../table/types.js" */
/** @import {MentirosoEvent, MentirosoView} from "./types.js" */
import { cardCount } from "../../table/wording.js";
import { Board } from "./board.js";

export { animate } from "./animation.js";
export { scoreSheet } from "./score_sheet.js";

/** @type {Game<MentirosoView, MentirosoEvent>["newBoard"]} */
export const newBoard = () => new Board();

/** @type {Game<MentirosoView, MentirosoEvent>["seatFacts"]} */
export const seatFacts = (view, seat) => [cardCount(view.hand_sizes[seat] ?? 0)];

export const tunes = {
  challenge: { pitches: [-14, -14, -8], beat: 0.12 },
  lie: { pitches: [-2, -3, -4, -9], beat: 0.13 },
  truth: { pitches: [3, 10, 15], beat: 0.1 },
};
