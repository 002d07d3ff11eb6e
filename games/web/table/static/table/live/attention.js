/** Calls back a player who is in another tab. It follows the state, since animations stall out of sight. */

/** @import {State} from "../types.js" */
import { isViewersTurn } from "../players.js";
import { challengers } from "./afterwards.js";
import { sound } from "./sounds.js";
import { choosesPartner } from "./waiting_room.js";

const plainTitle = document.title;

/** A host who is looking at the pairs has no need of a call, and says when they are ready. @param {State} state */
export function awaitsMe(state) {
  const { status, seat, players } = state;
  if (choosesPartner(state) && !document.hidden) return false;
  return status === "starting" && seat !== null && !players[seat]?.ready;
}

/** @param {State} state */
export function callAttention(state) {
  const call = reasonToLook(state);
  const title = call ? `● ${call} · ${plainTitle}` : plainTitle;
  // The table sounds a turn itself.
  if (call && title !== document.title && !isViewersTurn(state) && document.hidden) sound("turn");
  document.title = title;
}

/** @param {State} state */
function reasonToLook(state) {
  if (isViewersTurn(state)) return gettext("Your turn");
  if (awaitsMe(state)) return state.fixture ? gettext("Your table is waiting") : gettext("Everyone is here");
  return challengers(state).length > 0 ? gettext("Rematch") : null;
}
