/** A guided game: says one thing at a time, takes only the move that it asked for, and acts out the rest. */

/** @import {Move, State} from "../table/types.js" */
import { cardPicture } from "../table/cards.js";
import { byId, fill, html, show, withVariables } from "../table/dom.js";
import { loadGame } from "../table/table.js";
import { Sandbox } from "./sandbox.js";

/**
 * What `played_out` in lessons/views.py gives.
 * @typedef {object} Step
 * @property {string} title
 * @property {string} text
 * @property {string} task
 * @property {string} card
 * @property {Move | null} move
 * @property {State} start
 * @property {State[]} states
 */

/** @type {Step[]} */
const steps = JSON.parse(byId("steps").textContent ?? "");
const [teacher, next, finish, hint] = [byId("teacher"), byId("next"), byId("finish"), byId("hint")];
const sandbox = new Sandbox(await loadGame(byId("match").dataset.game ?? ""));

/** The order in which cards were picked makes no difference. @param {unknown} part */
const spelled = (part) => String([part].flat().sort());

/** @param {Move} one @param {Move} other */
const isSame = (one, other) => Object.keys(one).every((key) => spelled(one[key]) === spelled(other[key]));

/** @param {Step} step @param {string} text */
function say({ task, card }, text) {
  show(teacher, [card ? cardPicture(card) : null, html("p", {}, text, " ", html("b", {}, task))]);
}

/** Ends once the learner has made the move. Any other is taken back. @param {Step} step @param {Move} wanted */
async function askFor(step, wanted) {
  const help = (/** @type {string} */ text) => {
    sandbox.suggest(wanted);
    say(step, text);
  };
  hint.onclick = () => help(gettext("It's all picked for you: just press the button at the bottom."));
  hint.setAttribute("aria-disabled", "false");
  await new Promise((done) => {
    sandbox.onMove = (move) => {
      if (isSame(wanted, move)) done(null);
      else help(gettext("That is allowed, but try this first. It's picked for you."));
    };
  });
  hint.onclick = null;
  hint.setAttribute("aria-disabled", "true");
}

/** @param {HTMLElement} button */
function offer(button) {
  button.hidden = false;
  button.focus({ preventScroll: true });
}

async function askToGoOn() {
  offer(next);
  await new Promise((done) => (next.onclick = done));
  // The table passes the focus on to the hand, once there is a move to make.
  byId("table").focus({ preventScroll: true });
  next.hidden = true;
}

/** @param {Step} step @param {number} number From 1. */
async function teach(step, number) {
  history.replaceState(null, "", `#${number}`);
  const count = { number, count: steps.length, title: step.title };
  byId("step-title").textContent = fill(gettext("%(number)s of %(count)s · %(title)s"), count);
  withVariables(teacher, { done: number / steps.length });
  teacher.classList.remove("waiting");
  sandbox.show(step.start, { locked: !step.move });
  say(step, step.text);
  if (number === steps.length) return offer(finish);

  await (step.move ? askFor(step, step.move) : askToGoOn());
  teacher.classList.add("waiting");
  sandbox.lock(true);
  for (const [index, state] of step.states.entries()) {
    if (index > 0) await sandbox.pause();
    await sandbox.advance(state, { locked: true });
  }
}

// One step's button comes up under the finger that pressed the last one's.
byId("real-match").addEventListener(
  "click",
  (event) => {
    if (event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

// The address keeps the step, so that a reload loses nothing.
const first = Math.max(
  0,
  steps.findIndex((_, index) => location.hash === `#${index + 1}`),
);
for (const [index, step] of steps.entries()) if (index >= first) await teach(step, index + 1);
