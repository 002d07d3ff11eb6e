/** What is offered next: the match that waits for the viewer, a rematch, another level, and to a guest an account. */

/** @import {State} from "../types.js" */
import { byId, classes, fill, html, listed, post, show } from "../dom.js";
import { isLive, isPlayedBySite, isViewersTurn, nameOf } from "../seats.js";

/** A wait runs out, or a rival blocks or leaves for another ranked match, with no new state. */
const ASK_AGAIN_MS = 15_000;
const TIMES_TO_ASK = 20;

/** The state in which the viewer last might have had a rematch. @type {State | null} */
let ended = null;
let askAgain = 0;

export function setUpAfterwards() {
  document.addEventListener("visibilitychange", () => document.hidden || askForTerms());
  byId("decline").onclick = () => post(byId("decline").dataset.url ?? "");
}

/** How many other matches wait for the viewer, once the table's feed has said. */
function othersWaiting() {
  const count = document.querySelector("#onward-feed data")?.getAttribute("value");
  return count ? Number(count) : null;
}

/**
 * The link to the next match that waits, or else home. It is only ever offered, never followed for the viewer,
 * and not while this table is about to need them.
 * @param {State} state
 */
export function onward(state) {
  const count = othersWaiting();
  if (count === null || isLive(state) || state.seat === null || isViewersTurn(state)) return null;
  const turn = state.view?.turn ?? null;
  const hasLeft = Boolean(state.players[state.seat]?.left);
  if (turn !== null && isPlayedBySite(state, turn) && !hasLeft) return null;
  const { next = "", lobby = "" } = byId("match").dataset;
  if (count === 0)
    return html("a", { class: "button onward", href: lobby }, gettext("All caught up: go to the lobby"));
  // An open table may still need its link sent, and a rival who is here may answer at once.
  const mayStay = state.status === "open" || (turn !== null && Boolean(state.players[turn]?.present));
  const label = ngettext("Next match (%(count)s waits)", "Next match (%(count)s wait)", count);
  return html(
    "a",
    { class: classes("button onward", !mayStay && "brass"), href: next },
    fill(label, { count }),
  );
}

/** The other people who have sat down for a rematch that the viewer has not. @param {State} state */
export function challengers({ rematch, seat }) {
  if (!rematch || seat === null || rematch.waiting.includes(seat)) return [];
  return rematch.waiting;
}

/** @param {State} state */
export function showAfterwards(state) {
  const me = state.seat === null ? null : state.players[state.seat];
  const asked = challengers(state).length > 0;
  if (!asked && document.activeElement === byId("decline")) byId("rematch").focus();
  byId("decline").hidden = !asked;
  show(byId("rematch-news"), [rematchNews(state)]);
  show(byId("rematch"), [rematchLabel(state)]);
  if (state !== ended && state.result && me && !state.fixture && !state.players.includes(null)) {
    ended = state;
    askForTerms();
  }
  const next = state.result && othersWaiting() ? onward(state) : null;
  show(byId("onward-afterwards"), [next]);
  byId("rematch").classList.toggle("brass", !next && byId("other-level").hasAttribute("hidden"));
  byId("look-back").hidden = !state.view;
  document.getElementById("send-deal")?.toggleAttribute("hidden", !me || state.status !== "finished");
  byId("keep-history").hidden = !me?.guest || state.status !== "finished";
}

/** Only the site knows whether a rematch would work. If it can't be reached, the button is worth a try. */
async function askForTerms(times = TIMES_TO_ASK) {
  clearTimeout(askAgain);
  if (!ended) return;
  const about = ended;
  const { possible, note, advice } = await fetch(byId("rematch-note").dataset.url ?? "")
    .then((response) => response.json())
    .catch(() => ({ possible: true, note: "" }));
  if (about !== ended) return;
  byId("rematch").hidden = !possible;
  show(byId("rematch-note"), [[advice?.text, note].filter(Boolean).join(" ") || null]);
  offerLevel(advice);
  clearTimeout(askAgain);
  if (times > 1 && !document.hidden) askAgain = window.setTimeout(askForTerms, ASK_AGAIN_MS, times - 1);
}

/** A rematch against bots of the level that suits the viewer. @param {{level?: string, label?: string}} [advice] */
function offerLevel({ level = "", label = "" } = {}) {
  byId("other-level").hidden = !level;
  byId("suited-level").setAttribute("value", level);
  show(byId("try-level"), [label || null]);
  if (level) byId("rematch").classList.remove("brass");
}

/**
 * The page of a match that is over comes with any ruling on it. One that was open as it ended asks again.
 * @param {() => void} redraw
 */
export async function askForRuling(redraw) {
  const causes = byId("causes");
  if ("over" in causes.dataset) return;
  causes.dataset.over = "";
  const page = await fetch(location.pathname)
    .then((response) => response.text())
    .catch(() => "");
  const ruling = new DOMParser().parseFromString(page, "text/html").getElementById("ruling");
  if (!ruling) return;
  causes.append(ruling);
  redraw();
}

/** @param {State} state */
function rematchNews(state) {
  const neverFilled = state.status === "aborted" && state.players.includes(null);
  if (neverFilled && "isRematch" in byId("match").dataset) return gettext("The rematch was not accepted");
  const names = challengers(state).map((seat) => nameOf(state, seat));
  const news = ngettext("%(names)s wants a rematch", "%(names)s want a rematch", names.length);
  return names.length > 0 && fill(news, { names: listed(names) });
}

/** @param {State} state */
function rematchLabel(state) {
  if (challengers(state).length > 0) return gettext("Accept the rematch");
  return state.rematch ? gettext("Go to the rematch") : gettext("Rematch");
}
