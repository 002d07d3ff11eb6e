/**
 * Countdowns. The server sends seconds left, never a time of day, and they run on the page's own monotonic
 * clock, so they are right on a device whose date is wrong.
 */

import { html, withVariables } from "./dom.js";
import { fill } from "./wording.js";

const HURRY_SECONDS = 10;

/**
 * @param {number} since When the seconds were true, from performance.now().
 * @param {number} seconds
 * @param {number} [reserve] Spent once `seconds` are gone.
 * @param {number} [whole] The seconds that it began with, for the bar that drains behind the figures.
 */
export function countdown(since, seconds, reserve = 0, whole = seconds) {
  const attributes = {
    class: "clock",
    role: "timer",
    "data-ends": since + seconds * 1000,
    "data-reserve": reserve,
    "data-whole": whole,
  };
  return refresh(html("span", attributes));
}

/** Keep every countdown under `root` running. @param {HTMLElement} root */
export function runCountdowns(root) {
  setInterval(() => {
    for (const clock of root.querySelectorAll(".clock")) refresh(/** @type {HTMLElement} */ (clock));
  }, 250);
}

/** @param {HTMLElement} clock */
function refresh(clock) {
  const turn = (Number(clock.getAttribute("data-ends")) - performance.now()) / 1000;
  const reserve = Number(clock.getAttribute("data-reserve"));
  let text = minutes(turn);
  if (reserve > 0 && turn > 0) text = `${text} +${minutes(reserve)}`;
  else if (reserve > 0) text = fill(gettext("reserve %(time)s"), { time: minutes(reserve + turn) });
  if (clock.textContent !== text) clock.textContent = text;
  clock.classList.toggle("hurry", turn + reserve <= HURRY_SECONDS);
  const left = turn > 0 ? turn / Number(clock.getAttribute("data-whole")) : 0;
  return withVariables(clock, { left: Math.min(1, left) });
}

/** @param {number} seconds */
function minutes(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
