/** What is offered under the result: a rematch, and to a guest an account. */

/** @import {State} from "../types.js" */
import { byId, show } from "../dom.js";
import { nameOf } from "../players.js";
import { fill, listed } from "../wording.js";
import { post } from "./post.js";

export function setUpAfterwards() {
  byId("decline").onclick = () => post(byId("decline").dataset.url ?? "");
}

/** The other people who have sat down for a rematch that the viewer has not. @param {State} state */
export function challengers({ rematch, seat }) {
  if (!rematch || seat === null || rematch.waiting.includes(seat)) return [];
  return rematch.waiting;
}

/** @param {State} state */
export function showAfterwards(state) {
  const me = state.seat === null ? null : state.players[state.seat];
  const asked = challengers(state).length > 0;
  if (!asked && document.activeElement === byId("decline")) byId("rematch").focus();
  byId("decline").hidden = !asked;
  show(byId("rematch-news"), [rematchNews(state)]);
  show(byId("rematch"), [rematchLabel(state)]);
  byId("rematch").hidden = !me || Boolean(state.fixture) || state.players.includes(null);
  byId("look-back").hidden = !state.view;
  byId("keep-history").hidden = !me?.guest || state.status !== "finished";
}

/** @param {State} state */
function rematchNews(state) {
  const neverFilled = state.status === "aborted" && state.players.includes(null);
  if (neverFilled && "isRematch" in byId("match").dataset) return gettext("The rematch was not accepted");
  const names = challengers(state).map((seat) => nameOf(state, seat));
  const news = ngettext("%(names)s wants a rematch", "%(names)s want a rematch", names.length);
  return names.length > 0 && fill(news, { names: listed(names) });
}

/** @param {State} state */
function rematchLabel(state) {
  if (challengers(state).length > 0) return gettext("Accept the rematch");
  return state.rematch ? gettext("Go to the rematch") : gettext("Rematch");
}
