/** Mentiroso, as the table sees it. */

/** @import {Game} from "../../types.js" */
/** @import {MentirosoEvent, MentirosoView} from "./types.js" */
import { cardCount } from "../../wording.js";
import { Board } from "./board.js";

export { animate } from "./animate.js";
export { scoreSheet } from "./score_sheet.js";

/** @type {Game<MentirosoView, MentirosoEvent>["newBoard"]} */
export const newBoard = () => new Board();

/** @type {Game<MentirosoView, MentirosoEvent>["seatFacts"]} */
export const seatFacts = (view, seat) => [cardCount(view.hand_sizes[seat] ?? 0)];
