/** Calls back a player who is in another tab. It follows the state, since animations stall out of sight. */

/** @import {State} from "../types.js" */
import { isViewersTurn } from "../players.js";
import { challengers } from "./afterwards.js";
import { sound } from "./sounds.js";

const plainTitle = document.title;

/** @param {State} state */
export const awaitsMe = ({ status, seat, players }) =>
  status === "starting" && seat !== null && !players[seat]?.ready;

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
