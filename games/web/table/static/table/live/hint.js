/** The button that picks a good move, at tables against bots. The player still has to play it. */

/** @import {Table} from "../table.js" */
/** @import {Move, State} from "../types.js" */
import { byId } from "../dom.js";
import { isViewersTurn } from "../players.js";
import { post } from "./post.js";

const button = byId("hint");
/** @type {{version: number, move: Move} | null} */
let advice = null;
let version = 0;

/** @param {Table} table */
export function setUpHints(table) {
  const suggest = () => advice?.version === version && table.suggest(advice.move);
  button.onclick = async () => {
    if (button.getAttribute("aria-disabled") === "true") return;
    advice = await post(button.dataset.url ?? "");
    suggest();
  };
  // Advice can come while the table is still acting out the play before.
  document.addEventListener("table:cue", suggest);
}

/** @param {State} state @param {boolean} locked */
export function offerHint(state, locked) {
  version = state.version;
  button.hidden = !state.hints || state.status !== "playing" || state.seat === null;
  // Not `disabled`, which would take the keyboard's focus away.
  button.setAttribute("aria-disabled", String(locked || !isViewersTurn(state)));
}
