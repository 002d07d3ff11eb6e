/** Turns steps into what the live table draws. */

/** @import {Frame, Game, State} from "../table/types.js" */
/** @import {Lens, Step} from "./types.js" */
import { extended, NO_LOGS } from "../table/table.js";
import { outline } from "./hands.js";

const ended = outline.state;

/** @type {State} */
const inPlay = {
  ...ended,
  status: "playing",
  result: null,
  players: ended.players.map((player) => player && { ...player, present: true, left: null }),
};

/** @param {Step[]} steps Those of the hand. @param {number} move @returns {Frame} */
export function frameAt(steps, move) {
  const past = steps.filter((step) => step.move <= move);
  const step = past.at(-1);
  const events = step?.move === move ? step.events : [];
  const state =
    step && move < outline.end
      ? { ...inPlay, seat: step.view.seat, view: step.view, events, version: move }
      : { ...ended, events, version: move };
  const log = past.flatMap((each) => each.events);
  return { state, ...extended(NO_LOGS, log), since: performance.now(), locked: true };
}

/**
 * The game as the table knows it, which also draws the hidden cards whenever `isUp` says so.
 * @param {Game} game @param {Lens} lens @param {() => boolean} isUp @returns {Game}
 */
export const withCardsUp = (game, lens, isUp) => ({
  ...game,
  seatFacts(view, seat, side) {
    const cards = /** @type {Step["view"]} */ (view).face_up.hands[seat] ?? [];
    const open = isUp() && seat !== view.seat && cards.length > 0;
    return [...(game.seatFacts?.(view, seat, side) ?? []), open && lens.openHand(cards)];
  },
  newBoard() {
    const board = game.newBoard();
    return {
      draw(scene) {
        const drawing = board.draw(scene);
        return { ...drawing, felt: [...drawing.felt, isUp() && (lens.openFelt?.(scene) ?? null)] };
      },
    };
  },
});
