/** The settings sheet: the preferences, and the way to resign. */

/** @import {State} from "../types.js" */
/** @import {Preference} from "./preferences.js" */
import { byId } from "../dom.js";
import { prefer, preferred } from "./preferences.js";

const sheet = /** @type {HTMLDialogElement} */ (byId("settings"));
const resignDialog = /** @type {HTMLDialogElement} */ (byId("resign-dialog"));

/** @param {() => void} onResign */
export function setUpSettings(onResign) {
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
    resignDialog.showModal();
  };
  byId("confirm-resign").onclick = onResign;
}

/** @param {State} state @param {boolean} connected */
export function offerResigning({ status, seat, players }, connected) {
  const underWay = status === "starting" || status === "playing";
  const canResign = underWay && seat !== null && players[seat]?.left !== "resigned";
  byId("resign").hidden = !canResign;
  byId("resign").toggleAttribute("disabled", !connected);
  if (!canResign || !connected) resignDialog.close();
}
