/** Calls back a player who is in another tab. It follows the state, since animations stall out of sight. */

/** @import {State} from "../types.js" */
import { sound } from "./sounds.js";

const plainTitle = document.title;

/** @param {State} state */
export const isMyTurn = ({ status, seat, view, players }) =>
  status === "playing" && seat !== null && view?.turn === seat && !players[seat]?.left;

/** @param {State} state */
export const awaitsMe = ({ status, seat, players }) =>
  status === "starting" && seat !== null && !players[seat]?.ready;

/** @param {State} state */
export function callAttention(state) {
  const call = (isMyTurn(state) && gettext("Your turn")) || (awaitsMe(state) && gettext("Everyone is here"));
  const title = call ? `● ${call} · ${plainTitle}` : plainTitle;
  // The table sounds a turn itself, but it is not drawn until the deal.
  if (title !== document.title && awaitsMe(state) && document.hidden) sound("turn");
  document.title = title;
}
