/** The buttons, slider and keys of a replay. */

/** @import {Player} from "./player.js" */
import { byId, copyLink, fill, html } from "../table/dom.js";
import { nameOf } from "../table/seats.js";
import { prefer, preferred } from "../table/storage.js";
import { outline } from "./hands.js";
import { addressOf, seatFrom } from "./place.js";

/** Browsers limit how often a page may rewrite its address, and scrubbing would pass that. */
const ADDRESS_DELAY_MS = 300;

const field = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));
let addressTimer = 0;

/** @param {Player} player */
export function setUpControls(player) {
  const { state } = outline;
  const back = () => player.jump(player.place.move - 1);
  byId("back").onclick = back;
  byId("forward").onclick = () => player.step();
  byId("hand-back").onclick = () => player.skip(-1);
  byId("hand-forward").onclick = () => player.skip(1);
  byId("auto").onclick = () => player.togglePlaying();
  byId("cards-up").onclick = () => player.go({ cardsUp: !player.place.cardsUp });
  byId("scrub").oninput = () => player.jump(field("scrub").valueAsNumber);
  byId("seat").append(
    ...state.players.map((_, seat) => html("option", { value: seat }, nameOf(state, seat))),
    html("option", { value: "none" }, gettext("Spectator")),
  );
  byId("seat").onchange = () => player.go({ seat: seatFrom(field("seat").value) });
  field("pace").value = preferred("pace") ?? "";
  byId("pace").onchange = () => prefer("pace", field("pace").value);
  byId("share-link").onfocus = () => field("share-link").select();
  byId("copy-link").onclick = () => copyLink(field("share-link"));

  const keys = new Map([
    ["ArrowLeft", back],
    ["ArrowRight", () => player.step()],
    ["Shift ArrowLeft", () => player.skip(-1)],
    ["Shift ArrowRight", () => player.skip(1)],
    ["Home", () => player.jump(0)],
    ["End", () => player.jump(outline.end)],
    [" ", () => player.togglePlaying()],
  ]);
  document.addEventListener("keydown", (event) => {
    const act = keys.get(`${event.shiftKey ? "Shift " : ""}${event.key}`);
    if (!act || isForSomethingElse(event)) return;
    event.preventDefault();
    act();
  });
}

/** @param {KeyboardEvent} event */
function isForSomethingElse({ target, key, altKey, ctrlKey, metaKey, defaultPrevented }) {
  const owners = key === " " ? "button, select, input:not(#scrub)" : "select, #share-link";
  return (
    altKey || ctrlKey || metaKey || defaultPrevented || (target instanceof Element && target.matches(owners))
  );
}

/** @param {Player} player */
export function showControls({ place, playing }) {
  const { move, seat, cardsUp } = place;
  const { end } = outline;
  // Not `disabled`, which would drop the focus at either end.
  for (const id of ["back", "hand-back"]) byId(id).setAttribute("aria-disabled", String(move === 0));
  for (const id of ["forward", "hand-forward"]) byId(id).setAttribute("aria-disabled", String(move === end));
  byId("auto").setAttribute("aria-pressed", String(playing));
  byId("cards-up").setAttribute("aria-pressed", String(cardsUp));
  byId("counter").textContent = `${move} / ${end}`;
  field("scrub").valueAsNumber = move;
  byId("scrub").setAttribute("aria-valuetext", fill(gettext("Move %(move)s of %(end)s"), { move, end }));
  field("seat").value = String(seat ?? "none");
  field("share-link").value = addressOf(place);
  byId("share-status").textContent = "";
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", addressOf(place)), ADDRESS_DELAY_MS);
}
