/** Who is who at a table. */

/** @import {State} from "./types.js" */
import { listed } from "./wording.js";

/** A bot is named after its level, and numbered if it has a twin. @param {State} state @param {number} seat */
export function nameOf({ players }, seat) {
  const player = players[seat];
  if (!player) return gettext("Free seat");
  if (!player.bot) return player.name;
  const levels = new Map([
    ["random", pgettext("bot level", "Random")],
    ["casual", pgettext("bot level", "Casual")],
  ]);
  const level = levels.get(player.name) ?? player.name;
  const twins = players.filter((other) => other?.bot && other.name === player.name);
  return twins.length > 1 ? `${level} ${twins.indexOf(player) + 1}` : level;
}

/** @param {State} state @param {number} seat */
export const sideOf = (state, seat) => state.sides.findIndex((seats) => seats.includes(seat));

/** @param {State} state @param {number} side */
export const sideName = (state, side) => listed((state.sides[side] ?? []).map((seat) => nameOf(state, seat)));

/** What a seat is to the viewer, and whether anyone is in it. @param {State} state @param {number} seat */
export function roles(state, seat) {
  const partner =
    state.seat !== null && seat !== state.seat && sideOf(state, seat) === sideOf(state, state.seat);
  return [
    seat === state.seat && gettext("you"),
    partner && gettext("partner"),
    Boolean(state.players[seat]?.bot) && gettext("bot"),
  ].filter((role) => role !== false);
}

/** Why a person is not at the table, if they are not. @param {State} state @param {number} seat */
export function absence(state, seat) {
  const player = state.players[seat];
  if (player?.left === "resigned") return gettext("resigned");
  if (player?.left === "timed_out") return gettext("timed out");
  return player && !player.bot && !player.present && !state.result ? gettext("offline") : null;
}
