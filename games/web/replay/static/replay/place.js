/** The place in a replay, as its address tells it. */

/** @import {Place} from "./types.js" */
import { outline } from "./hands.js";

/** @param {number} move */
export const within = (move) => Math.max(0, Math.min(move, outline.end));

/** @param {string} value @returns {number | null} */
export const seatFrom = (value) => (value === "none" ? null : Number(value));

/** What makes no sense in the address is left at its default. @returns {Place} */
export function placeInAddress() {
  const query = new URLSearchParams(location.search);
  const seats = ["none", ...outline.state.players.map((_, seat) => String(seat))];
  const seat = seats.find((each) => each === query.get("seat"));
  return {
    move: within(Number.parseInt(query.get("move") ?? "", 10) || 0),
    seat: seat ? seatFrom(seat) : (outline.state.seat ?? 0),
    cardsUp: query.get("cards") === "up",
  };
}

/** @param {Place} place */
export const addressOf = ({ move, seat, cardsUp }) =>
  new URL(`?move=${move}&seat=${seat ?? "none"}${cardsUp ? "&cards=up" : ""}`, location.href).href;
