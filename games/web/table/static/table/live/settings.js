/**
 * What the player has chosen on this device, and the sheet on which to change it or resign.
 * The table reads each preference as a data attribute of <html>.
 */

/** @import {State} from "../types.js" */
import { byId } from "../dom.js";

/** @typedef {keyof typeof CHOICES} Preference */

/** The first of each is the default, unless the device asks for less motion. */
const CHOICES = {
  pace: ["normal", "slow", "fast", "instant"],
  motion: ["full", "reduced"],
  sound: ["on", "off"],
};
const NAMES = /** @type {Preference[]} */ (Object.keys(CHOICES));

const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
const { dataset } = document.documentElement;

/** @param {Preference} name */
export const preferred = (name) => dataset[name];

/** @param {Preference} name @param {string} value */
export function prefer(name, value) {
  dataset[name] = value;
  try {
    localStorage.setItem(`tapete:${name}`, value);
  } catch {
    // With storage blocked or full, the choice lasts as long as the page.
  }
}

/** Apply what is remembered, now and whenever another tab or the device changes it. */
export function followPreferences() {
  const apply = () => {
    for (const name of NAMES) dataset[name] = remembered(name) ?? byDefault(name);
  };
  window.addEventListener("storage", apply);
  lessMotion.addEventListener("change", apply);
  apply();
}

/** @param {Preference} name */
function remembered(name) {
  try {
    return CHOICES[name].find((choice) => choice === localStorage.getItem(`tapete:${name}`));
  } catch {
    return undefined;
  }
}

/** @param {Preference} name */
const byDefault = (name) => (name === "motion" && lessMotion.matches ? "reduced" : CHOICES[name][0]);

/** @param {string} id */
const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @param {() => void} onResign */
export function setUpSettings(onResign) {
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
export function offerResigning({ status, seat, players }, connected) {
  const underWay = status === "starting" || status === "playing";
  const canResign = underWay && seat !== null && players[seat]?.left !== "resigned";
  byId("resign").hidden = !canResign;
  byId("resign").toggleAttribute("disabled", !connected);
  if (!canResign || !connected) dialog("resign-dialog").close();
}
