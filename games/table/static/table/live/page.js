/** The live page: joins the socket to the table, and runs the controls around it. */

/** @import {Move, State} from "../types.js" */
import { runCountdowns } from "../clock.js";
import { byId } from "../dom.js";
import { loadGame, Table } from "../table.js";
import { Connection } from "./connection.js";
import { cutFor } from "./cut.js";
import { extended, NO_LOGS } from "./hand_log.js";
import { followPreferences } from "./preferences.js";
import { setUpSharing, showWaitingRoom } from "./waiting_room.js";

const page = byId("match");
const { game = "", socket = "", lobby = "" } = page.dataset;
const resignDialog = /** @type {HTMLDialogElement} */ (byId("resign-dialog"));

/** @type {State | null} */
let state = null;
let since = 0;
let logs = NO_LOGS;
let connected = false;
/** The version that a move has answered, until the server has taken or refused it. @type {number | null} */
let answered = null;
let leaving = false;

followPreferences();
const table = new Table(byId("table"), await loadGame(game), play);
const connection = new Connection(socket, {
  onState(next, first) {
    if (first || next.version !== state?.version) showError("");
    if (first) answered = null;
    state = next;
    since = performance.now();
    logs = extended(first ? NO_LOGS : logs, next.events);
    connected = true;
    if (leaving && (next.seat === null || next.result)) location.assign(lobby);
    getReady();
    render();
  },
  onError({ code, message }) {
    // A stale move was overtaken, by another tab or the clock, and the table already shows how.
    if (code !== "stale") showError(message);
    answered = null;
    leaving = false;
    render();
  },
  onLost() {
    connected = false;
    byId("connection").textContent = gettext("Connection lost. Reconnecting…");
    render();
  },
});

/** @param {Move} move */
function play(move) {
  if (!state) return;
  answered = state.version;
  connection.send({ type: "move", version: state.version, move });
  render();
}

/** Only someone who is looking at the page is ready: the first clock starts with the deal. */
function getReady() {
  if (state?.status !== "starting" || state.seat === null || document.hidden) return;
  if (!state.players[state.seat]?.ready) connection.send({ type: "ready", cut: cutFor(state) });
}

/** @param {string} message */
function showError(message) {
  byId("error").textContent = message;
}

function render() {
  if (!state) return;
  const me = state.seat === null ? null : state.players[state.seat];
  const underWay = state.status === "starting" || state.status === "playing";
  const canResign = underWay && Boolean(me) && me?.left !== "resigned";
  page.dataset.status = state.status;
  byId("connection").hidden = connected || state.result !== null;
  byId("resign").hidden = !canResign;
  byId("resign").toggleAttribute("disabled", !connected);
  byId("timed-out").hidden = !underWay || me?.left !== "timed_out";
  byId("afterwards").hidden = state.result === null;
  if (!canResign || !connected) resignDialog.close();
  showWaitingRoom(state, since);
  table.render({ state, ...logs, since, locked: !connected || answered === state.version });
}

byId("resign").onclick = () => resignDialog.showModal();
byId("confirm-resign").onclick = () => connection.send({ type: "resign" });
byId("reclaim").onclick = () => connection.send({ type: "reclaim" });
byId("leave").onclick = () => {
  leaving = true;
  connection.send({ type: "resign" });
};
document.addEventListener("visibilitychange", getReady);
setUpSharing();
runCountdowns(page);
