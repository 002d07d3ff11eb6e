/** Why each rating moved as it did, in plain words. games/ratings/wording.py says the same. */

/** @import {Rating, RatingReason, State} from "./types.js" */
import { html } from "./dom.js";
import { nameOf } from "./players.js";
import { fill } from "./wording.js";

// Kept here, since each new state draws the result again.
let othersShown = false;

/** The viewer's own reasons, and everyone else's on request. @param {State} state */
export function ratingReasons(state) {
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
export const ratingLabel = ({ after, provisional }) => `${after}${provisional ? "?" : ""}`;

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
