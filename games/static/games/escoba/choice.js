/** A move in the making. The server lists what is legal; this only narrows that list down. */

/** @import {Play} from "./types.js" */
import { rankOf } from "../../table/cards.js";

/** @typedef {{card: string, picked: string[]}} Choice */

/** Sota, caballo and rey count 8, 9 and 10. @param {string} card */
export const cardValue = (card) => (rankOf(card) > 7 ? rankOf(card) - 2 : rankOf(card));

/** A card with only one move comes with that move's table cards picked. @param {Play[]} legal @param {string} card */
export function begin(legal, card) {
  const [only, another] = legal.filter((move) => move.card === card);
  return { card, picked: only && !another ? only.capture : [] };
}

/** @param {Choice} choice @param {string} tableCard @returns {Choice} */
export function toggled({ card, picked }, tableCard) {
  return {
    card,
    picked: picked.includes(tableCard) ? picked.filter((c) => c !== tableCard) : [...picked, tableCard],
  };
}

/** @param {Play[]} legal @param {Choice} choice */
export function progress(legal, { card, picked }) {
  const moves = legal.filter((move) => move.card === card);
  const reachable = moves.filter((move) => picked.every((tableCard) => move.capture.includes(tableCard)));
  return {
    several: moves.length > 1,
    /** The table cards that can still be part of the capture. */
    candidates: new Set(reachable.flatMap((move) => move.capture)),
    /** The finished move, if the picked cards make one. */
    move: reachable.find((move) => move.capture.length === picked.length),
    values: [card, ...picked].map(cardValue),
  };
}
