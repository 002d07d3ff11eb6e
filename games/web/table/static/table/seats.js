/** The players around the table. */

/** @import {Game, State, View} from "./types.js" */
import { cardBack } from "./card_face.js";
import { countdown } from "./clock.js";
import { classes, html, withVariables } from "./dom.js";
import { absence, nameOf, roles, sideOf } from "./players.js";
import { fill } from "./wording.js";

const WIDEST_FAN = 7;

/**
 * The seat at the bottom, and the others from left to right. Play goes anticlockwise, so whoever
 * follows the viewer is on the right.
 * @param {State} state
 */
export function seating(state) {
  const near = state.seat ?? 0;
  const count = state.players.length;
  return { near, far: Array.from({ length: count - 1 }, (_, index) => (near + count - 1 - index) % count) };
}

/** @param {{state: State, view: View, game: Game, since: number}} table @param {number} seat */
export function seatPlate({ state, view, game, since }, seat) {
  const { near } = seating(state);
  const side = sideOf(state, seat);
  const name = nameOf(state, seat);
  const toMove = state.status === "playing" && view.turn === seat;
  const away = absence(state, seat);
  const { turn, turn_left: turnLeft, reserve_left: reserveLeft } = state.clock;
  const ownPair = state.sides.length < state.players.length && side === sideOf(state, near);
  const attributes = {
    class: classes(
      "seat",
      seat === state.seat && "own",
      toMove && "to-move",
      ownPair && "own-pair",
      Boolean(away) && "absent",
    ),
    "data-key": seat,
    "data-seat": seat,
  };
  return html(
    "div",
    attributes,
    html(
      "div",
      { class: "seat-head", "data-key": "head" },
      wrappingName(name),
      scoreCoin(view.scores[side] ?? 0),
    ),
    html(
      "div",
      { class: "seat-facts", "data-key": "facts" },
      ...(game.seatFacts?.(view, seat, side) ?? []).map((fact) => fact && html("span", {}, fact)),
    ),
    html(
      "div",
      { class: "seat-facts seat-roles", "data-key": "roles" },
      ...roles(state, seat).map((role) => html("span", {}, role)),
      away && html("span", { class: "seat-tag away" }, away),
    ),
    view.dealer === seat &&
      html("span", { class: "seat-tag dealer", "data-key": "dealer" }, gettext("dealer")),
    seat !== near && fan(view.hand_sizes[seat] ?? 0),
    toMove &&
      turnLeft !== null &&
      !state.players[seat]?.bot &&
      countdown(since, turnLeft, reserveLeft ?? 0, turn),
  );
}

/** A name has no spaces, so it is told where to break: "Maria|Del|Carmen_|57". @param {string} name */
export function wrappingName(name) {
  const words = name.replace(/[ ._-]+|\p{Ll}(?=\p{Lu})|\p{L}(?=\d+$)/gu, "$&\n").split("\n");
  const parts = words.flatMap((word) => [word, html("wbr", {})]);
  // The letters that a line must hold for no word to be broken, on about two lines.
  const letters = Math.max(name.length / 2, ...words.map((word) => word.length));
  return withVariables(html("bdi", { class: "seat-name", title: name }, ...parts), { letters });
}

/** @param {number} points */
export function scoreCoin(points) {
  const label = fill(gettext("Score: %(score)s"), { score: points });
  return html("b", { class: "seat-score", role: "img", "aria-label": label, title: label }, String(points));
}

/** The backs of a player's cards. @param {number} size */
function fan(size) {
  const count = Math.min(size, WIDEST_FAN);
  const backs = Array.from({ length: count }, (_, index) =>
    withVariables(cardBack(), { lean: index - (count - 1) / 2 }),
  );
  return html("div", { class: "seat-fan", "data-key": "fan", "aria-hidden": "true" }, ...backs);
}
