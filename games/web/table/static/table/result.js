/** How a match ended, and what that did to each rating. */

/** @import {Player, Result, State} from "./types.js" */
import { classes, html } from "./dom.js";
import { absence, nameOf, sideOf } from "./players.js";
import { ratingLabel, ratingReasons } from "./rating_reasons.js";
import { fill, listed } from "./wording.js";

/** @param {State} state @param {Result} result */
export function resultPanel(state, result) {
  const { places } = result;
  const content = places
    ? [
        html("h2", {}, headline(state, result)),
        html("p", {}, cause(state, result)),
        standings(state, result, places),
        ratingReasons(state),
      ]
    : [html("h2", {}, headline(state, result)), ...whyUnplayed(state, result)];
  return html(
    "section",
    {
      class: classes("result paper", viewerWon(state) && "won"),
      "data-key": "result",
      tabindex: -1,
      "aria-label": gettext("Result"),
    },
    ...content,
  );
}

/** @param {State} state */
export function viewerWon(state) {
  const { seat, result } = state;
  return seat !== null && result?.places?.[sideOf(state, seat)] === 1 && !result.left.includes(seat);
}

/** @param {State} state @param {Result} result */
export function headline(state, { places, left }) {
  if (!places && !state.view && left.length > 0) return walkover(state, left);
  if (!places) return gettext("The match was called off");
  const winners = state.sides.filter((_, side) => places[side] === 1).flat();
  if (winners.length === state.players.length) return gettext("It's a draw");
  if (viewerWon(state)) return gettext("You win!");
  const names = listed(winners.map((seat) => nameOf(state, seat)));
  return fill(ngettext("%(names)s wins", "%(names)s win", winners.length), { names });
}

/** @param {State} state @param {number[]} missing */
function walkover(state, missing) {
  const winners = state.sides.find((seats) => !seats.some((seat) => missing.includes(seat)));
  if (!winners) return gettext("Nobody wins");
  if (state.seat !== null && winners.includes(state.seat)) return gettext("You win by walkover");
  const names = listed(winners.map((seat) => nameOf(state, seat)));
  return fill(ngettext("%(names)s wins by walkover", "%(names)s win by walkover", winners.length), { names });
}

/** @param {State} state @param {Result} result */
function whyUnplayed(state, { left }) {
  if (!state.view && left.length > 0)
    return left.map((seat) => html("p", {}, `${nameOf(state, seat)}: ${absence(state, seat)}`));
  const { cause = "", seats = [] } = state.called_off ?? {};
  const why = document.querySelector(`#causes [data-cause="${cause}"]`)?.textContent;
  return [
    why ? html("p", {}, naming(why, state, seats)) : null,
    // What a tournament's table counts for is the tournament's to say.
    cause !== "tournament" && html("p", {}, gettext("It doesn't count for anyone.")),
  ];
}

/** Puts players in a sentence that the page brought. @param {string} text @param {State} state @param {number[]} seats */
export const naming = (text, state, seats) =>
  text.replace("{names}", () => listed(seats.map((seat) => nameOf(state, seat))));

/** @param {State} state @param {Result} result */
function cause(state, { reason }) {
  if (state.void) return gettext("Staff voided this match, so it changes no rating.");
  if (reason === "resigned") return gettext("The match ended by resignation.");
  if (reason === "abandoned") return gettext("The match ended after three timeouts in a row.");
  if (reason === "time_limit") return gettext("Time is up: the score of the finished hands stands.");
  if (state.fixture && !state.ranked) return gettext("It counts for the tournament. Ratings don't change.");
  return state.ranked ? gettext("Ranked match.") : gettext("Casual match: ratings don't change.");
}

/** @param {State} state @param {Result} result @param {number[]} places */
function standings(state, result, places) {
  const rated = !state.void && state.players.some((player) => player?.rating);
  const headings = [
    html("span", { class: "visually-hidden" }, gettext("Place")),
    gettext("Player"),
    gettext("Score"),
    ...(rated ? [gettext("Rating")] : []),
  ];
  const rows = places
    .map((place, side) => ({ place, side, seats: state.sides[side] ?? [] }))
    .sort((a, b) => a.place - b.place)
    .map(({ place, side, seats }) =>
      html(
        "tr",
        {},
        html("td", {}, String(place)),
        html(
          "th",
          { scope: "row" },
          ...linkedNames(state, seats),
          ...seats.map((seat) => leaver(state, seat)),
        ),
        html("td", {}, String(result.scores[side] ?? 0)),
        rated && html("td", {}, ...seats.map((seat) => ratingChange(state.players[seat] ?? null))),
      ),
    );
  const head = html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)));
  return html("table", {}, html("thead", {}, head), html("tbody", {}, ...rows));
}

/** "Ana and Luis", each a link to their profile if they have one. @param {State} state @param {number[]} seats */
function linkedNames(state, seats) {
  const parts = new Intl.ListFormat(document.documentElement.lang).formatToParts(
    seats.map((seat) => nameOf(state, seat)),
  );
  const profiles = seats.map((seat) => state.players[seat]?.profile);
  return parts.map(({ type, value }) => {
    const href = type === "element" && profiles.shift();
    return href ? html("a", { href }, value) : value;
  });
}

/** @param {State} state @param {number} seat */
function leaver(state, seat) {
  const why = absence(state, seat);
  const paired = state.sides.length < state.players.length;
  return why && html("small", {}, paired ? `${nameOf(state, seat)}: ${why}` : why);
}

/** @param {Player | null} player */
function ratingChange(player) {
  if (!player?.rating) return null;
  const { rating } = player;
  if (player.bot) return html("div", { class: "rating-change" }, String(rating.after));
  const change = rating.after - rating.before;
  return html(
    "div",
    { class: "rating-change" },
    html("span", { class: "visually-hidden" }, `${rating.before} → `),
    `${ratingLabel(rating)} `,
    html("b", { class: change < 0 ? "bad" : "good" }, `${change < 0 ? "−" : "+"}${Math.abs(change)}`),
  );
}
