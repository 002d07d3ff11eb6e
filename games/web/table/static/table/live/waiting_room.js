/** The table before the deal: who has sat down, what the host can arrange, and the link that brings others. */

/** @import {State} from "../types.js" */
import { button, byId, classes, copyLink, fill, html, post, show } from "../dom.js";
import { naming } from "../result.js";
import { absence, countdown, isLive, nameOf, presence, roles, sideOf } from "../seats.js";
import { onward } from "./afterwards.js";

/** Whether the host has said that the pairs will do. */
let pairsSettled = false;

/** @param {() => void} getReady */
export function setUpWaitingRoom(getReady) {
  byId("deal").onclick = () => {
    pairsSettled = true;
    getReady();
  };
  const { address } = byId("waiting-room").dataset;
  if (address) history.replaceState(null, "", address);
  const form = /** @type {HTMLFormElement} */ (byId("fill-seats"));
  form.onsubmit = (event) => {
    event.preventDefault();
    pairsSettled = true;
    post(form.action, { level: String(new FormData(form).get("level")) });
  };
}

/** @param {State} state @param {number} since */
export function showWaitingRoom(state, since) {
  const open = state.status === "open";
  byId("waiting-room").hidden = !open && state.status !== "starting";
  if (byId("waiting-room").hidden) return;
  const paired = state.sides.length < state.players.length;
  byId("invitation").hidden = !open;
  byId("join").hidden = !open || state.seat !== null;
  const mayLeave = state.host !== null && state.seat !== null;
  byId("leave").hidden = !mayLeave || state.seat !== state.host;
  byId("stand-up").hidden = !mayLeave || state.seat === state.host;
  byId("patience").hidden = open || state.host === null || !timeLeft(state, since) || choosesPartner(state);
  const mayGo = !isLive(state) && state.seat !== null && Boolean(state.players[state.seat]?.ready);
  byId("may-go").hidden = !mayGo;
  document.getElementById("push-while-waiting")?.toggleAttribute("hidden", !mayGo);
  show(byId("onward-waiting"), [mayGo && onward(state)]);
  show(byId("patience-left"), [state.host !== null && timeLeft(state, since)]);
  byId("fill-seats").hidden = !mayArrange(state) || "kept" in byId("fill-seats").dataset;
  byId("deal").hidden = !choosesPartner(state);
  show(byId("waiting-for"), heading(state, since));
  show(
    byId("waiting-seats"),
    paired
      ? state.sides.map((seats, side) =>
          chairs(state, seats, fill(gettext("Pair %(number)s"), { number: side + 1 })),
        )
      : [chairs(state, state.sides.flat(), null)],
  );
}

/** @param {State} state */
const mayArrange = ({ status, ranked, seat, host }) =>
  status === "open" && !ranked && seat !== null && seat === host;

/** A live table of pairs may fill at any moment, so its deal waits for the host's word. @param {State} state */
export function choosesPartner(state) {
  const { status, seat, host, sides, players } = state;
  if (!isLive(state)) return false;
  if (pairsSettled || status !== "starting" || seat === null || seat !== host || players[seat]?.ready)
    return false;
  const people = players.filter((player) => player && !player.bot);
  return sides.length < players.length && people.length > 1 && !("isRematch" in byId("match").dataset);
}

/** @param {State} state @param {number} since */
function timeLeft(state, since) {
  const { pace, ready_left: left } = state.clock;
  return left !== null && pace !== "none" && countdown(since, left, { slow: !isLive(state) });
}

/** @param {State} state @param {number} since */
function heading(state, since) {
  const { status, players } = state;
  if (choosesPartner(state)) return [gettext("Everyone is here")];
  if (status !== "open") {
    const missing = state.sides.flat().filter((seat) => seat !== state.seat && !players[seat]?.ready);
    const text = missing.length
      ? naming(byId("waiting-for").dataset.names ?? "", state, missing)
      : gettext("Waiting for everyone to be ready");
    return [text, " ", state.host === null && timeLeft(state, since)];
  }
  const count = players.filter((player) => !player).length;
  const text = ngettext("Waiting for %(count)s more player", "Waiting for %(count)s more players", count);
  return [fill(text, { count })];
}

/** @param {State} state @param {number[]} seats @param {string | null} title */
const chairs = (state, seats, title) =>
  html(
    "div",
    { class: "chairs" },
    title && html("h3", {}, title),
    html("ul", { "aria-label": title }, ...seats.map((seat) => chair(state, seat))),
  );

/** @param {State} state @param {number} seat */
function chair(state, seat) {
  const player = state.players[seat];
  const challenged = player ? undefined : byId("waiting-seats").dataset.keptFor;
  const name = challenged ?? nameOf(state, seat);
  const notes = [
    Boolean(challenged) && gettext("has yet to answer"),
    ...roles(state, seat),
    seat === state.host && gettext("host"),
    absence(state, seat),
    presence(state, seat),
    state.status === "starting" && Boolean(player?.ready) && gettext("ready"),
  ];
  const [initial = ""] = player ? name : "";
  return html(
    "li",
    { class: classes("chair", !player && "free"), "data-key": seat },
    html("span", { class: "chair-token", "aria-hidden": "true" }, initial),
    html(
      "span",
      { class: "chair-text" },
      html("bdi", {}, name),
      html("small", {}, notes.filter(Boolean).join(" · ")),
    ),
    partnerButton(state, seat),
  );
}

/** Offered beside each rival, unless that would only exchange two free seats. @param {State} state @param {number} seat */
function partnerButton(state, seat) {
  if (!(mayArrange(state) || choosesPartner(state)) || state.seat === null) return null;
  const mine = state.sides[sideOf(state, state.seat)] ?? [];
  const partner = mine.find((other) => other !== state.seat);
  if (partner === undefined || mine.includes(seat) || !(state.players[seat] || state.players[partner]))
    return null;
  const text = gettext("Make my partner");
  return button(
    { class: "button", "data-once": true, "aria-label": `${text}: ${nameOf(state, seat)}` },
    () => post(byId("waiting-seats").dataset.swap ?? "", { first: String(seat), second: String(partner) }),
    text,
  );
}

export function setUpSharing() {
  const link = document.getElementById("share-link");
  if (!(link instanceof HTMLInputElement)) return;
  link.onfocus = () => link.select();
  byId("copy-link").onclick = () => copyLink(link);
  byId("share").hidden = !navigator.share;
  byId("copy-link").classList.toggle("primary", !navigator.share);
  byId("share").onclick = () =>
    navigator
      .share({ text: gettext("Come and play cards with me."), url: link.value })
      .catch((error) => (error.name === "AbortError" ? undefined : copyLink(link)));
}
