/** The live page: joins the socket to the table, and runs the controls around it. */

/** @import {Preference} from "../storage.js" */
/** @import {Move, Recap, State} from "../types.js" */
import { setUpChat } from "../../chat/chat.js";
import { feedQuery, receiveFeed } from "../../js/feeds.js";
import { Socket } from "../../js/socket.js";
import { byId, post, show, showError } from "../dom.js";
import { continued, hasNews } from "../recap.js";
import { countdown, isLive, isViewersTurn, runCountdowns } from "../seats.js";
import { setUpSounds, sound } from "../stage.js";
import { cutFor, followPreferences, keepSeat, prefer, preferred } from "../storage.js";
import { extended, loadGame, NO_LOGS, Table } from "../table.js";
import { askForRuling, challengers, onward, setUpAfterwards, showAfterwards } from "./afterwards.js";
import { dismissSeatNews, offerPush, showConnected, showLost, showRefused, showSeatNews } from "./alerts.js";
import { choosesPartner, setUpSharing, setUpWaitingRoom, showWaitingRoom } from "./waiting_room.js";

const page = byId("match");
const hintButton = byId("hint");
/** @param {string} id */
const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));
const plainTitle = document.title;
const { socket = "", lobby = "" } = page.dataset;

/** @type {State | null} */
let state = null;
let since = 0;
let logs = NO_LOGS;
/** @type {Recap | null} */
let recap = null;
/** Whether the match has moved on while the viewer was not looking. */
let missed = false;
let connected = false;
/** The version that a move has answered, until the server has taken or refused it. @type {number | null} */
let answered = null;
let leaving = false;
/** @type {{version: number, move: Move} | null} */
let advice = null;

followPreferences();
const game = await loadGame(page.dataset.game ?? "");
const table = new Table(byId("table"), game, play);
const chat = setUpChat({ send: (message) => connection.send(message) });
const connection = new Socket(() => `${socket}${feedQuery() || "?"}&recap=1`, {
  onMessage(message) {
    if (message.type.startsWith("chat_") || message.about === "chat") chat.receive(message);
    else if (message.type === "state") onState(message);
    else if (message.type === "error") onError(message);
    else if (message.type === "feed") receiveFeed(message);
  },
  onLost() {
    connected = false;
    if (!state?.result) showLost();
    chat.onLost();
    updateLock();
  },
  onRefused(reason) {
    connected = false;
    showRefused(reason);
    chat.onLost();
    updateLock();
  },
});

/** @param {State} next */
function onState(next) {
  const first = !connected;
  if (first || next.version !== state?.version) showError("");
  if (first) answered = null;
  missed ||= (first || document.hidden) && next.version !== state?.version;
  const hadNotMoved = recap?.own.length === 0;
  recap = recapAfter(next, first);
  if (isViewersTurn(next) || next.result) offerPush(false);
  else if (hadNotMoved && recap?.own.length) offerPush(true);
  state = next;
  since = performance.now();
  logs = extended(first ? NO_LOGS : logs, next.events);
  connected = true;
  showConnected();
  if (leaving && next.result) location.assign(lobby);
  getReady();
  if (next.view) keepSeat(next);
  chat.onState(next, first);
  // A first state brings the whole hand's events, which are not news.
  if (first) table.render(frameOf(next));
  else table.present(frameOf(next));
  showControls(next);
  welcomeBack();
}

/** @param {State} next @param {boolean} first */
function recapAfter(next, first) {
  if (isLive(next) || "isSolo" in page.dataset || next.seat === null || !game.tell) return null;
  if (first || !state) return next.recap ?? null;
  return continued(recap ?? { own: [], since: [] }, next.events, answered === state.version);
}

function welcomeBack() {
  if (!missed || document.hidden) return;
  missed = false;
  if (recap && hasNews(recap)) table.showRecap();
}

/** @param {{code: string, message: string}} error */
function onError({ code, message }) {
  // A stale move was overtaken, by another tab or the clock, and the table already shows how.
  if (code !== "stale") showError(message);
  answered = null;
  leaving = false;
  updateLock();
}

/** @param {Move} move */
function play(move) {
  if (!state) return;
  answered = state.version;
  dismissSeatNews();
  connection.send({ type: "move", version: state.version, move });
  updateLock();
}

/** At a live table only someone who is looking at the page is ready: the first clock starts with the deal. */
function getReady() {
  if (!state || !awaitsMe(state) || (isLive(state) && document.hidden)) return;
  connection.send({ type: "ready", cut: cutFor(state) });
}

/** @param {State} state */
const frameOf = (state) => ({
  state,
  ...logs,
  since,
  locked: isLocked(state),
  recap,
  onward: () => onward(state),
});

/** @param {State} state */
const isLocked = (state) => !connected || answered === state.version;

function updateLock() {
  if (!state) return;
  table.present(frameOf(state));
  showControls(state);
}

/** @param {State} state */
function showControls(state) {
  const me = state.seat === null ? null : state.players[state.seat];
  page.dataset.status = state.status;
  if (state.status === "playing" && me && me.left !== "resigned") page.dataset.playing = state.clock.pace;
  else delete page.dataset.playing;
  byId("timed-out").hidden = state.result !== null || me?.left !== "timed_out";
  showSeatNews(state);
  offerHint(state, isLocked(state));
  offerResigning(state, connected);
  callAttention(state);
  showWaitingRoom(state, since);
  showAfterwards(state);
  showLimit(state);
  if (state.called_off?.cause === "tournament") askForRuling(updateLock);
}

/** @param {State} state */
function showLimit({ clock: { limit_left = null, overtime = false } }) {
  byId("overtime").hidden = !overtime;
  byId("limit").hidden = limit_left === null;
  show(byId("limit-left"), [limit_left !== null && countdown(since, limit_left)]);
}

/** At tables against bots, a button picks a good move. The player still has to play it. */
function setUpHints() {
  const suggest = () => advice && advice.version === state?.version && table.suggest(advice.move);
  hintButton.onclick = async () => {
    if (hintButton.getAttribute("aria-disabled") === "true") return;
    advice = await post(hintButton.dataset.url ?? "");
    suggest();
  };
  // Advice can come while the table is still acting out the play before.
  document.addEventListener("table:cue", suggest);
}

/** @param {State} state @param {boolean} locked */
function offerHint(state, locked) {
  hintButton.hidden = !state.hints || state.status !== "playing" || state.seat === null;
  // Not `disabled`, which would take the keyboard's focus away.
  hintButton.setAttribute("aria-disabled", String(locked || !isViewersTurn(state)));
}

/** A host who is looking at the pairs has no need of a call, and says when they are ready. @param {State} state */
function awaitsMe(state) {
  const { status, seat, players } = state;
  if (choosesPartner(state) && !document.hidden) return false;
  const takesReady = status === "starting" || (status === "open" && !isLive(state));
  return takesReady && seat !== null && !players[seat]?.ready;
}

/**
 * Calls back a player who is in another tab. It follows the state, since animations stall out of sight.
 * @param {State} state
 */
function callAttention(state) {
  const reason = reasonToLook(state);
  const title = reason ? `● ${reason} · ${plainTitle}` : plainTitle;
  // The table sounds a turn itself.
  if (reason && title !== document.title && !isViewersTurn(state) && document.hidden) sound("turn");
  document.title = title;
}

/** @param {State} state */
function reasonToLook(state) {
  if (isViewersTurn(state)) return gettext("Your turn");
  if (awaitsMe(state) && isLive(state))
    return state.fixture ? gettext("Your table is waiting") : gettext("Everyone is here");
  return challengers(state).length > 0 ? gettext("Rematch") : null;
}

/** @param {() => void} onResign */
function setUpSettings(onResign) {
  const sheet = dialog("settings");
  const inputs = byId("preferences").querySelectorAll("input");
  const nameOf = (/** @type {HTMLInputElement} */ input) => /** @type {Preference} */ (input.name);
  for (const input of inputs) {
    input.onchange = () =>
      prefer(nameOf(input), input.checked ? input.value : (input.dataset.otherwise ?? ""));
  }
  byId("open-settings").onclick = () => {
    for (const input of inputs) input.checked = preferred(nameOf(input)) === input.value;
    sheet.showModal();
  };
  sheet.onclick = ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = sheet.getBoundingClientRect();
    if (target === sheet && (x < left || x > right || y < top || y > bottom)) sheet.close();
  };
  byId("resign").onclick = () => {
    sheet.close();
    dialog("resign-dialog").showModal();
  };
  byId("confirm-resign").onclick = onResign;
}

/** @param {State} state @param {boolean} connected */
function offerResigning({ status, seat, players }, connected) {
  const underWay = status === "starting" || status === "playing";
  const canResign = underWay && seat !== null && players[seat]?.left !== "resigned";
  byId("resign").hidden = !canResign;
  byId("resign").toggleAttribute("disabled", !connected);
  if (!canResign || !connected) dialog("resign-dialog").close();
}

byId("retry").onclick = () => {
  showLost();
  connection.wake();
};
byId("reclaim").onclick = () => connection.send({ type: "reclaim" });
byId("leave").onclick = () => {
  leaving = true;
  connection.send({ type: "resign" });
};
document.addEventListener("visibilitychange", getReady);
document.addEventListener("visibilitychange", welcomeBack);
document.getElementById("onward-feed")?.addEventListener("feed:swapped", updateLock);
setUpAfterwards();
setUpHints();
setUpSettings(() => connection.send({ type: "resign" }));
setUpSharing();
setUpSounds(game.tunes);
setUpWaitingRoom(getReady);
runCountdowns(page);
