/** A new line shows for a moment by its speaker's plate, or by the chat's button if there is none. */

/** @import {Line} from "./types.js" */
import { byId, classes, html } from "../table/dom.js";

const MARGIN = 8;
/** The clock hangs from the foot of a plate, and must stay in sight. */
const UNDER_A_PLATE = 20;
const SHORTEST_MS = 3000;
const MS_A_CHARACTER = 25;

/** @param {Line} line @param {string} words */
export function showBubble({ seat, name }, words) {
  const plate = document.querySelector(`#table [data-seat="${seat}"]`);
  const anchor = (plate ?? byId("chat-button")).getBoundingClientRect();
  const above = anchor.top > innerHeight / 2;
  const key = plate ? String(seat) : "button";
  const bubble = html(
    "div",
    { class: classes("chat-bubble", above && "above"), "data-key": key },
    html("p", {}, !plate && html("b", {}, html("bdi", {}, name), ": "), html("bdi", {}, words)),
  );
  byId("chat-bubbles").querySelector(`[data-key="${key}"]`)?.remove();
  byId("chat-bubbles").append(bubble);

  const middle = anchor.left + anchor.width / 2;
  const furthest = document.documentElement.clientWidth - bubble.offsetWidth - MARGIN;
  const left = Math.max(MARGIN, Math.min(middle - bubble.offsetWidth / 2, furthest));
  const top = above
    ? anchor.top - bubble.offsetHeight - MARGIN
    : anchor.bottom + (plate ? UNDER_A_PLATE : MARGIN);
  bubble.style.setProperty("left", `${left}px`);
  bubble.style.setProperty("top", `${top}px`);
  bubble.style.setProperty("--tail", `${middle - left}px`);
  setTimeout(() => bubble.remove(), SHORTEST_MS + words.length * MS_A_CHARACTER);
}
