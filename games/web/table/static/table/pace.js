/** How long animations take: as the viewer prefers, unless that would keep them from the game. */

/** @import {Frame} from "./types.js" */
import { isViewersTurn } from "./players.js";

/** @type {Record<string, number>} */
const SCALES = { slow: 1.6, normal: 1, fast: 0.5, instant: 0 };

/** The most that animations take from the viewer's turn. */
const PATIENCE_MS = 2400;
/** The first turn of a hand has ten seconds more. */
const NEW_HAND_PATIENCE_MS = 5000;

/** @param {number} ms At the normal pace. @param {Frame[]} queue The frame being acted out, and those behind it. */
export function paced(ms, queue) {
  const newest = queue.at(-1);
  if (!newest || document.hidden) return 0;
  const backlog = new Set(queue.map(({ state }) => state.version)).size;
  const wanted = (ms * (SCALES[document.documentElement.dataset.pace ?? ""] ?? 1)) / backlog;
  if (!isViewersTurn(newest.state)) return wanted;
  const { state, since } = queue.find((frame) => frame.state.version === newest.state.version) ?? newest;
  const patience = state.events.some(({ type }) => type === "hand") ? NEW_HAND_PATIENCE_MS : PATIENCE_MS;
  // No step takes all that is left, so the later ones are still seen.
  return Math.max(0, Math.min(wanted, (since + patience - performance.now()) * 0.7));
}
