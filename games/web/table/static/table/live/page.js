/** The live page: joins the socket to the table, and runs the controls around it. */

/** @import {Move, State} from "../types.js" */
import { setUpChat } from "../../chat/chat.js";
import { countdown, runCountdowns } from "../clock.js";
import { byId, show } from "../dom.js";
import { loadGame, Table } from "../table.js";
import { setUpAfterwards, showAfterwards } from "./afterwards.js";
import { awaitsMe, callAttention } from "./attention.js";
import { Connection } from "./connection.js";
import { cutFor, keepSeat } from "./cut.js";
import { extended, NO_LOGS } from "./hand_log.js";
import { offerHint, setUpHints } from "./hint.js";
import { showConnected, showError, showLost, showRefused } from "./notices.js";
import { followPreferences } from "./preferences.js";
import { dismissSeatNews, showSeatNews } from "./seat_news.js";
import { offerResigning, setUpSettings } from "./settings.js";
import { setUpSharing } from "./sharing.js";
import { setUpSounds } from "./sounds.js";
import { setUpWaitingRoom, showWaitingRoom } from "./waiting_room.js";

const page = byId("match");
const { socket = "", lobby = "" } = page.dataset;

/** @type {State | null} */
let state = null;
let since = 0;
let logs = NO_LOGS;
let connected = false;
/** The version that a move has answered, until the server has taken or refused it. @type {number | null} */
let answered = null;
let leaving = false;

followPreferences();
const game = await loadGame(page.dataset.game ?? "");
const table = new Table(byId("table"), game, play);
const chat = setUpChat({ send: (message) => connection.send(message) });
const connection = new Connection(socket, {
  onState(next, first) {
    if (first || next.version !== state?.version) showError("");
    if (first) answered = null;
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
  },
  onChat: chat.receive,
  onError({ code, message }) {
    // A stale move was overtaken, by another tab or the clock, and the table already shows how.
    if (code !== "stale") showError(message);
    answered = null;
    leaving = false;
    updateLock();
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

/** @param {Move} move */
function play(move) {
  if (!state) return;
  answered = state.version;
  dismissSeatNews();
  connection.send({ type: "move", version: state.version, move });
  updateLock();
}

/** Only someone who is looking at the page is ready: the first clock starts with the deal. */
function getReady() {
  if (state && awaitsMe(state) && !document.hidden) connection.send({ type: "ready", cut: cutFor(state) });
}

/** @param {State} state */
const frameOf = (state) => ({ state, ...logs, since, locked: isLocked(state) });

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
  byId("timed-out").hidden = state.result !== null || me?.left !== "timed_out";
  showSeatNews(state);
  offerHint(state, isLocked(state));
  offerResigning(state, connected);
  callAttention(state);
  showWaitingRoom(state, since);
  showAfterwards(state);
  showLimit(state);
}

/** @param {State} state */
function showLimit({ clock: { limit_left = null } }) {
  byId("limit").hidden = limit_left === null;
  show(byId("limit-left"), [limit_left !== null && countdown(since, limit_left)]);
}

byId("retry").onclick = () => {
  showLost();
  connection.retry();
};
byId("reclaim").onclick = () => connection.send({ type: "reclaim" });
byId("leave").onclick = () => {
  leaving = true;
  connection.send({ type: "resign" });
};
document.addEventListener("visibilitychange", getReady);
setUpAfterwards();
setUpHints(table);
setUpSettings(() => connection.send({ type: "resign" }));
setUpSharing();
setUpSounds(game.tunes);
setUpWaitingRoom(getReady);
runCountdowns(page);
