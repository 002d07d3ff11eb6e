/** How things ended: a hand's score sheet, the match's result, and what that did to each rating. */

/** @import {Game, LogEntry, Player, Rating, RatingReason, Result, Scene, State, View} from "./types.js" */
import { button, classes, fill, html, listed } from "./dom.js";
import { absence, isLive, nameOf, scoreCoin, sideOf } from "./seats.js";

/**
 * The last hand's sheet. Where the cards leave it too little room, it folds down to a tally.
 * @param {Game} game @param {Scene<View, LogEntry>} scene
 * @param {((open: boolean) => void) | null} openSheet Null once the match is over, when it stays open.
 */
export function scoreSheet(game, scene, openSheet) {
  if (!scene.view.last_hand) return null;
  const title = fill(gettext("Score of hand %(number)s"), { number: scene.view.last_hand.number });
  return html(
    "section",
    { class: "score-sheet paper", "data-key": "sheet", "aria-label": title, tabindex: 0 },
    html(
      "header",
      {},
      html("h2", {}, title),
      openSheet && button({ class: "small-button sheet-details" }, () => openSheet(true), gettext("Details")),
      openSheet && button({ class: "small-button sheet-toggle" }, () => openSheet(false), gettext("Close")),
    ),
    ...(game.scoreSheet?.(scene) ?? [
      tally(
        scene,
        scene.sides.map(() => ""),
      ),
    ]),
  );
}

/**
 * All that a folded sheet shows: a line for each side, with what the hand brought it and its total.
 * @param {Pick<Scene<View, LogEntry>, "view" | "sideName">} scene @param {string[]} outcomes
 */
export function tally({ view, sideName }, outcomes) {
  const lines = outcomes.map((outcome, side) =>
    html(
      "li",
      {},
      html("bdi", {}, sideName(side)),
      html("b", {}, outcome),
      html("span", { class: "total" }, scoreCoin(view.scores[side] ?? 0)),
    ),
  );
  return html("ul", { class: "tally" }, ...lines);
}

/**
 * A sheet that does not fit folds, so that no card is hidden unasked.
 * @param {HTMLElement} root @param {boolean} asked Whether the viewer opened it, and so wants all of it.
 * @returns {boolean} False if there is no room even for the tally.
 */
export function fitSheet(root, asked) {
  const sheet = root.querySelector(".score-sheet");
  if (!sheet || !overflows(sheet)) return true;
  sheet.classList.add(asked ? "covering" : "folded");
  return asked || !overflows(root);
}

/** @param {Element} element */
const overflows = (element) => element.scrollHeight > element.clientHeight;

/** @param {State} state @param {Result} result */
export function resultPanel(state, result) {
  const { places } = result;
  const content = places
    ? [
        html("h2", {}, headline(state, result)),
        rulingNote(),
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
  const ruled = document.getElementById("ruling")?.dataset.headline;
  if (ruled) return ruled;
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
  const ruling = rulingNote();
  if (!state.view && left.length > 0)
    return [...left.map((seat) => html("p", {}, `${nameOf(state, seat)}: ${absence(state, seat)}`)), ruling];
  if (ruling) return [ruling];
  const { cause = "", seats = [] } = state.called_off ?? {};
  const why = document.querySelector(`#causes [data-cause="${cause}"]`)?.textContent;
  return [
    why ? html("p", {}, naming(why, state, seats)) : null,
    // What a tournament's table counts for is the tournament's to say.
    cause !== "tournament" && html("p", {}, gettext("It doesn't count for anyone.")),
  ];
}

/** What whoever arranged the match counts in place of its result, which the page brought. */
function rulingNote() {
  const text = document.getElementById("ruling")?.textContent;
  return text ? html("p", { class: "ruling" }, text) : null;
}

/** Puts players in a sentence that the page brought. @param {string} text @param {State} state @param {number[]} seats */
export const naming = (text, state, seats) =>
  text.replace("{names}", () => listed(seats.map((seat) => nameOf(state, seat))));

/** @param {State} state @param {Result} result */
function cause(state, { reason }) {
  if (state.void) return gettext("Staff voided this match, so it changes no rating.");
  if (reason === "resigned") return gettext("The match ended by resignation.");
  if (reason === "abandoned" && !isLive(state))
    return gettext("The match ended after two timeouts in a row.");
  if (reason === "abandoned") return gettext("The match ended after three timeouts in a row.");
  if (reason === "time_limit" && !state.clock.limit)
    return gettext("That was the last hand of this deal, so the score stands.");
  if (reason === "time_limit") return gettext("Time is up: the score of the finished hands stands.");
  if (state.fixture && !state.ranked && !rulingNote())
    return gettext("It counts for the tournament. Ratings don't change.");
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

// Kept here, since each new state draws the result again.
let othersShown = false;

/** The viewer's own reasons, and everyone else's on request. @param {State} state */
function ratingReasons(state) {
  if (state.void || !state.players.some((player) => player?.rating)) return null;
  const others = [...state.players.keys()].filter((seat) => seat !== state.seat);
  const summary = state.seat === null ? gettext("Why the ratings moved") : gettext("And the other ratings?");
  const details = html(
    "details",
    { open: othersShown },
    html("summary", {}, summary),
    ...others.flatMap((seat) => reasonsOf(state, seat, nameOf(state, seat))),
  );
  details.ontoggle = () => {
    othersShown = details.hasAttribute("open");
  };
  const own = state.seat === null ? [] : reasonsOf(state, state.seat, gettext("Your rating"));
  return html("div", { class: "rating-reasons" }, ...own, details);
}

/** "1500?" while it is provisional. @param {Rating} rating */
const ratingLabel = ({ after, provisional }) => `${after}${provisional ? "?" : ""}`;

/** @param {State} state @param {number} seat @param {string} title */
function reasonsOf(state, seat, title) {
  const rating = state.players[seat]?.rating;
  if (!rating) return [];
  return [
    html("h3", {}, `${title}: ${rating.before} → ${ratingLabel(rating)}`),
    html("ul", {}, ...rating.reasons.map(explain).map((text) => text && html("li", {}, text))),
  ];
}

/** @param {RatingReason} reason */
function explain(reason) {
  const text = sentence(reason);
  const figures = Object.entries(reason).map(([name, value]) => [
    name,
    value.toLocaleString(document.documentElement.lang, { useGrouping: false }),
  ]);
  return text && fill(text, Object.fromEntries(figures));
}

/** Null for a reason that is newer than this page. @param {RatingReason} reason */
function sentence({ code, matches = 0, people = 0 }) {
  if (code === "provisional") return stillProvisional(matches, people);
  const sentences = new Map([
    ["won", gettext("A win, with a %(chance)s% chance beforehand. The less likely, the more it earns.")],
    [
      "lost",
      gettext("A loss, with a %(chance)s% chance of winning. The better the chance, the more it costs."),
    ],
    ["drew", gettext("A draw, with a %(chance)s% chance of winning.")],
    ["placed", gettext("Place %(place)s of %(of)s, where the ratings predicted %(expected)s on average.")],
    ["shared_first", gettext("Sharing first place never lowers a rating.")],
    ["shared_place", gettext("A shared place counts as halfway between the places that it covers.")],
    ["left", gettext("Leaving counts as losing to every opponent, and always in full.")],
    [
      "repeated",
      gettext("Many matches against these opponents in a week, so this one counts for %(percent)s%."),
    ],
    [
      "hasty",
      gettext("This counts for nothing: your opponent had resigned against you less than an hour before."),
    ],
    ["bot_ceiling", gettext("Beating these bots can't lift a rating above %(ceiling)s.")],
    ["established", gettext("The rating is no longer provisional.")],
    ["fixed", gettext("A house bot's rating never changes.")],
  ]);
  return sentences.get(code) ?? null;
}

/** @param {number} matches @param {number} people */
function stillProvisional(matches, people) {
  return people
    ? ngettext(
        "Provisional (?), and so quick to move, for %(matches)s more match, against people.",
        "Provisional (?), and so quick to move, for %(matches)s more matches, %(people)s against people.",
        matches,
      )
    : ngettext(
        "Provisional (?), and so quick to move, for %(matches)s more match.",
        "Provisional (?), and so quick to move, for %(matches)s more matches.",
        matches,
      );
}
