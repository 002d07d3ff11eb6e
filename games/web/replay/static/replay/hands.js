/** Fetches a match's steps, a hand at a time. */

/** @import {Names, Outline, Step} from "./types.js" */
import { byId } from "../table/dom.js";
import { nameOf, sideName } from "../table/seats.js";

const PATIENCE_MS = 30_000;

/** @type {Outline} */
export const outline = JSON.parse(byId("outline").textContent ?? "");

/** @type {Names} */
export const names = {
  nameOf: (seat) => nameOf(outline.state, seat),
  sideName: (side) => sideName(outline.state, side),
};

/** The index of the hand that is on the table after a move. @param {number} move */
export const handAt = (move) => outline.hands.findLastIndex(({ first }) => first <= move);

/** @param {string} url */
export async function getJson(url) {
  const response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response.json();
}

/** @param {string} replayUrl @returns {(index: number, seat: number | null) => Promise<Step[]>} */
export function handsFrom(replayUrl) {
  /** @type {Map<string, Promise<Step[]>>} */
  const asked = new Map();
  return (index, seat) => {
    const url = `${replayUrl}hands/${index + 1}/?seat=${seat ?? ""}`;
    const steps = asked.get(url) ?? getJson(url).then(({ steps }) => whole(steps));
    asked.set(url, steps);
    steps.catch(() => asked.delete(url));
    return steps;
  };
}

/** The server sends only what changed in each view. @param {Step[]} steps */
function whole(steps) {
  for (const [index, step] of steps.entries())
    step.view = { ...steps[index - 1]?.view, ...step.view, move: step.move };
  return steps;
}
