/** The players around the table: who is who, their plates and their clocks. */

/** @import {Game, Player, State, View} from "./types.js" */
import { cardBack } from "./cards.js";
import { classes, fill, html, listed, withVariables } from "./dom.js";

/** Bots are numbered, since several may be of one level. @param {State} state @param {number} seat */
export function nameOf({ players }, seat) {
  const player = players[seat];
  if (!player?.bot) return player?.display_name ?? player?.name ?? gettext("Free seat");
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
  const missed = isLive(state) && player && !player.bot && !player.present && !state.result;
  return missed ? gettext("offline") : null;
}

/** At a slow table it is being there that is worth a word. @param {State} state @param {number} seat */
export function presence(state, seat) {
  const player = state.players[seat];
  const here = !isLive(state) && seat !== state.seat && player?.present && !player.bot && !player.left;
  return here ? gettext("here") : null;
}

/** As against a slow or untimed match, where nobody is expected to stay. @param {State} state */
export const isLive = ({ clock }) => clock.pace === "live";

/** How many timeouts in a row count as leaving. @param {State} state */
export const timeoutsToLeave = (state) => (isLive(state) ? 3 : 2);

/** @param {State} state @param {number} seat */
export const isPlayedBySite = ({ players }, seat) => Boolean(players[seat]?.bot || players[seat]?.left);

/** @param {State} state */
export const isViewersTurn = ({ status, seat, view, players }) =>
  status === "playing" && seat !== null && view?.turn === seat && !players[seat]?.left;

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
  const here = presence(state, seat);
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
    here &&
      html("span", { class: "seat-here", "data-key": "here", role: "img", "aria-label": here, title: here }),
    view.dealer === seat &&
      html("span", { class: "seat-tag dealer", "data-key": "dealer" }, gettext("dealer")),
    seat !== near && fan(view.hand_sizes[seat] ?? 0),
    toMove &&
      turnLeft !== null &&
      !state.players[seat]?.bot &&
      (isLive(state) || !isPlayedBySite(state, seat)) &&
      countdown(since, turnLeft, { reserve: reserveLeft ?? 0, whole: turn ?? 0, slow: !isLive(state) }),
  );
}

/** A name may have no spaces, so it is told where to break: "Maria|Del|Carmen_|57". @param {string} name */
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

const HURRY_SECONDS = 10;
const MINUTE = 60;
const HOUR = 60 * MINUTE;

/**
 * The server sends seconds left, never a time of day, and they run on the page's own monotonic clock, so
 * they are right on a device whose date is wrong.
 * @param {number} since When the seconds were true, from performance.now().
 * @param {number} seconds
 * @param {object} [kind]
 * @param {number} [kind.reserve] Spent once `seconds` are gone.
 * @param {number} [kind.whole] The seconds that it began with, for the bar that drains behind the figures.
 * @param {boolean} [kind.slow] Whether it reads in days and hours, and so never ticks.
 */
export function countdown(since, seconds, { reserve = 0, whole = seconds, slow = false } = {}) {
  const attributes = {
    class: "clock",
    role: "timer",
    "data-ends": since + seconds * 1000,
    "data-reserve": reserve,
    "data-whole": whole,
    "data-slow": slow,
  };
  return refresh(html("span", attributes));
}

/** Keep every countdown under `root` running. @param {HTMLElement} root */
export function runCountdowns(root) {
  setInterval(() => {
    for (const clock of root.querySelectorAll(".clock")) refresh(/** @type {HTMLElement} */ (clock));
  }, 250);
}

/** @param {HTMLElement} clock */
function refresh(clock) {
  const turn = (Number(clock.getAttribute("data-ends")) - performance.now()) / 1000;
  const reserve = Number(clock.getAttribute("data-reserve"));
  const slow = clock.hasAttribute("data-slow");
  let text = slow ? daysAndHours(turn) : minutes(turn);
  if (reserve > 0 && turn > 0) text = `${text} +${minutes(reserve)}`;
  else if (reserve > 0) text = fill(gettext("reserve %(time)s"), { time: minutes(reserve + turn) });
  if (clock.textContent !== text) clock.textContent = text;
  clock.classList.toggle("hurry", turn + reserve <= (slow ? HOUR : HURRY_SECONDS));
  const left = turn > 0 ? turn / Number(clock.getAttribute("data-whole")) : 0;
  return withVariables(clock, { left: Math.min(1, left) });
}

/** "2 d 5 h", "5 h" or "40 min". It rounds down, so that it promises no time that is not there. @param {number} seconds */
function daysAndHours(seconds) {
  // A turn that has only just begun still shows whole.
  const minutes = Math.max(0, Math.floor(seconds / MINUTE) + Number(seconds > HOUR));
  const [days, hours] = [Math.floor(minutes / (24 * 60)), Math.floor(minutes / 60) % 24];
  if (days > 0 && hours > 0) return fill(gettext("%(days)s d %(hours)s h"), { days, hours });
  if (days > 0) return fill(ngettext("%(days)s day", "%(days)s days", days), { days });
  if (hours > 0) return fill(gettext("%(hours)s h"), { hours });
  return fill(gettext("%(minutes)s min"), { minutes: minutes || "<1" });
}

/** @param {number} seconds */
function minutes(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
