/** What is offered under the result: a rematch, and to a guest an account. */

/** @import {State} from "../types.js" */
import { byId, show } from "../dom.js";
import { nameOf } from "../players.js";
import { fill, listed } from "../wording.js";

/** The other people who have sat down for a rematch that the viewer has not. @param {State} state */
export function challengers({ rematch, seat }) {
  if (!rematch || seat === null || rematch.waiting.includes(seat)) return [];
  return rematch.waiting;
}

/** @param {State} state */
export function showAfterwards(state) {
  const me = state.seat === null ? null : state.players[state.seat];
  const names = challengers(state).map((seat) => nameOf(state, seat));
  const news = ngettext("%(names)s wants a rematch", "%(names)s want a rematch", names.length);
  show(byId("rematch-news"), [names.length > 0 && fill(news, { names: listed(names) })]);
  show(byId("rematch"), [rematchLabel(state)]);
  byId("rematch").hidden = !me || Boolean(state.fixture) || state.players.includes(null);
  byId("look-back").hidden = !state.view;
  byId("keep-history").hidden = !me?.guest || state.status !== "finished";
}

/** @param {State} state */
function rematchLabel(state) {
  if (challengers(state).length > 0) return gettext("Accept the rematch");
  return state.rematch ? gettext("Go to the rematch") : gettext("Rematch");
}
