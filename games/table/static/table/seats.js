/** The players around the table. */

/** @import {Game, State, View} from "./types.js" */
import { countdown } from "./clock.js";
import { classes, html } from "./dom.js";
import { absence, nameOf, roles, sideOf } from "./players.js";
import { fill } from "./wording.js";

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
  const side = sideOf(state, seat);
  const score = view.scores[side] ?? 0;
  const toMove = state.status === "playing" && view.turn === seat;
  const away = absence(state, seat);
  const { turn_left: turnLeft, reserve_left: reserveLeft } = state.clock;
  const ownPair = state.sides.length < state.players.length && side === sideOf(state, seating(state).near);
  return html(
    "div",
    { class: classes("seat", toMove && "to-move", ownPair && "own-pair"), "data-key": seat, "data-seat": seat },
    html(
      "div",
      { class: "seat-head" },
      html("bdi", { class: "seat-name", title: nameOf(state, seat) }, nameOf(state, seat)),
      html("b", { class: "seat-score", title: fill(gettext("Score: %(score)s"), { score }) }, String(score)),
    ),
    html(
      "div",
      { class: "seat-facts" },
      ...roles(state, seat).map((role) => html("span", { class: "seat-tag" }, role)),
      view.dealer === seat && html("span", { class: "seat-tag dealer" }, gettext("dealer")),
      ...game.seatFacts(view, seat, side).map((fact) => html("span", {}, fact)),
    ),
    html(
      "div",
      { class: "seat-facts seat-clock" },
      away && html("span", { class: "seat-tag away" }, away),
      toMove &&
        turnLeft !== null &&
        !state.players[seat]?.bot &&
        countdown(since, turnLeft, reserveLeft ?? 0),
    ),
  );
}
