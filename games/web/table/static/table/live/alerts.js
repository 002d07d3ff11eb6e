/** The lines that drop from the match bar: errors, the state of the connection, and news of the seats. */

/** @import {State} from "../types.js" */
import { byId, fill, show, showError } from "../dom.js";
import { isLive, nameOf, sideOf, timeoutsToLeave } from "../seats.js";
import { declinePush, hasDeclinedPush } from "../storage.js";

const GOOD_NEWS_MS = 3_000;

const connection = byId("connection");
let connectionTimer = 0;

/** Stays until the next try. @param {string} reason */
export function showRefused(reason) {
  showError("");
  connection.className = "";
  connection.replaceChildren();
  byId("refused-reason").textContent = reason;
  byId("refused").hidden = false;
}

export function showLost() {
  clearTimeout(connectionTimer);
  byId("refused").hidden = true;
  connection.className = "lost";
  const text = gettext("Connection lost. Reconnecting…");
  // A screen reader would say it again at every failed try.
  if (connection.textContent !== text) connection.textContent = text;
}

/** Says nothing unless a loss was shown. */
export function showConnected() {
  byId("refused").hidden = true;
  if (connection.className !== "lost") return;
  connection.className = "restored";
  connection.textContent = gettext("Connected again.");
  connectionTimer = window.setTimeout(() => connection.replaceChildren(), GOOD_NEWS_MS);
}

/** @type {string[]} */
let news = [];
/** @type {string[]} */
let seen = [];
let hadSeat = false;

byId("seat-news-seen").ariaLabel = gettext("Close the notice");
byId("seat-news-seen").onclick = dismissSeatNews;

/** Who has left the match, or is about to by running out of time. It stays until seen. @param {State} state */
export function showSeatNews(state) {
  const playing = state.status === "playing";
  hadSeat ||= playing && state.seat !== null;
  const sentences = [
    hadSeat && state.seat === null && gettext("You have been logged out. Log in again to go on playing."),
    !!state.clock.overtime &&
      gettext("Time is up and it's level, so play goes on until a hand ends with the tie broken."),
    ...state.players.map((_, seat) => (seat === state.seat ? ownNews(state, seat) : newsOf(state, seat))),
  ];
  news = playing ? sentences.filter((sentence) => sentence !== false) : [];
  // What has ceased to be true is news again if it comes back.
  seen = seen.filter((sentence) => news.includes(sentence));
  draw();
}

export function dismissSeatNews() {
  seen = news;
  draw();
}

function draw() {
  const unseen = news.filter((sentence) => !seen.includes(sentence)).join(" ");
  show(byId("seat-news"), [unseen || null]);
  byId("seat-news-seen").hidden = !unseen;
}

/** The loss of the seat to timeouts has a notice of its own, with the way back. @param {State} state @param {number} seat */
function ownNews(state, seat) {
  const { left, timeouts } = state.players[seat] ?? {};
  if (left === "resigned") return gettext("You have resigned. The site plays your cards.");
  if (left || !timeouts) return false;
  if (!isLive(state)) {
    return endsWithout(state, seat)
      ? gettext("Your time ran out, so the site played for you. Twice in a row and you lose the match.")
      : gettext("Your time ran out, so the site played for you. Twice in a row counts as leaving the match.");
  }
  if (timeouts === 1) return gettext("Your time ran out, so the site played for you.");
  return endsWithout(state, seat)
    ? gettext("Your time ran out twice in a row. Once more and you lose the match.")
    : gettext("Your time ran out twice in a row. Once more counts as leaving the match.");
}

/** @param {State} state @param {number} seat */
function newsOf(state, seat) {
  const { left, timeouts } = state.players[seat] ?? {};
  const values = { name: nameOf(state, seat) };
  if (left === "resigned") {
    const partner = state.seat !== null && sideOf(state, seat) === sideOf(state, state.seat);
    const sentence = partner
      ? gettext("Your partner, %(name)s, has resigned. The site plays their cards.")
      : gettext("%(name)s has resigned. The site plays their cards.");
    return fill(sentence, values);
  }
  if (left) return fill(gettext("%(name)s is away. The site plays their cards."), values);
  if (timeouts !== timeoutsToLeave(state) - 1) return false;
  const warning = isLive(state)
    ? gettext("%(name)s ran out of time twice in a row. Once more counts as leaving.")
    : gettext("%(name)s ran out of time. Twice in a row counts as leaving.");
  return fill(warning, values);
}

/** Whether only one side, or only bots, would be left. @param {State} state @param {number} leaver */
function endsWithout({ sides, players }, leaver) {
  const staying = sides.map((seats) => seats.filter((seat) => seat !== leaver && !players[seat]?.left));
  return (
    staying.filter((seats) => seats.length > 0).length < 2 ||
    staying.flat().every((seat) => players[seat]?.bot)
  );
}

/**
 * After a first slow move, and only where the player can do something about it. One refusal is enough.
 * @param {boolean} wanted
 */
export function offerPush(wanted) {
  const offer = document.getElementById("push-offer");
  if (!offer) return;
  const possible = offer.querySelector('[data-when="off"]:not([hidden]), [data-when="iphone"]:not([hidden])');
  offer.hidden = !wanted || !possible || hasDeclinedPush();
  byId("push-offer-seen").onclick = () => {
    declinePush();
    offer.hidden = true;
  };
}
