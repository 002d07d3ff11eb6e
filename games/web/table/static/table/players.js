/** Who is who at a table. */

/** @import {Player, State} from "./types.js" */
import { fill, listed } from "./wording.js";

/** Bots are numbered, since several may be of one level. @param {State} state @param {number} seat */
export function nameOf({ players }, seat) {
  const player = players[seat];
  if (!player?.bot) return player?.name ?? gettext("Free seat");
  const bots = players.filter((other) => other?.bot);
  return bots.length > 1
    ? fill(gettext("Bot %(number)s"), { number: bots.indexOf(player) + 1 })
    : gettext("Bot");
}

/** @param {Player} bot */
function levelOf({ name }) {
  const levels = new Map([
    ["random", gettext("random")],
    ["casual", gettext("casual")],
    ["strong", gettext("strong")],
    ["expert", gettext("expert")],
  ]);
  return levels.get(name) ?? name;
}

/** @param {State} state @param {number} seat */
export const sideOf = (state, seat) => state.sides.findIndex((seats) => seats.includes(seat));

/** @param {State} state @param {number} side */
export const sideName = (state, side) => listed((state.sides[side] ?? []).map((seat) => nameOf(state, seat)));

/** What a seat is to the viewer, and whether anyone is in it. @param {State} state @param {number} seat */
export function roles(state, seat) {
  const player = state.players[seat];
  const partner =
    state.seat !== null && seat !== state.seat && sideOf(state, seat) === sideOf(state, state.seat);
  return [
    seat === state.seat && gettext("you"),
    partner && gettext("partner"),
    player?.bot === true && levelOf(player),
    player?.bot_account === true && gettext("bot"),
  ].filter((role) => role !== false);
}

/** Why a person is not at the table, if they are not. @param {State} state @param {number} seat */
export function absence(state, seat) {
  const player = state.players[seat];
  if (player?.left === "resigned") return gettext("resigned");
  if (player?.left === "timed_out") return gettext("timed out");
  if (player?.left === "absent") return gettext("did not come");
  return player && !player.bot && !player.present && !state.result ? gettext("offline") : null;
}

/** @param {State} state */
export const isViewersTurn = ({ status, seat, view, players }) =>
  status === "playing" && seat !== null && view?.turn === seat && !players[seat]?.left;
