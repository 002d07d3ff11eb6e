/** Who won the last hand, how, and what the others were left with. */

/** @import {Child} from "../../types.js" */
/** @import {MentirosoScene} from "./types.js" */
import { cardStrip } from "../../card_face.js";
import { html } from "../../dom.js";
import { winText } from "./commentary.js";

/** @param {MentirosoScene} scene @returns {Child[]} */
export function scoreSheet({ view, log, previousLog, nameOf }) {
  const hand = view.last_hand;
  if (!hand) return [];
  const events = hand.number === view.hand_number ? log : previousLog;
  const reveal = events.filter((event) => event.type === "reveal").at(-1);
  const counts = hand.cards_left.map((count) => html("td", {}, String(count)));
  const names = hand.cards_left.map((_, seat) => html("th", { scope: "col" }, nameOf(seat)));
  return [
    html("p", {}, winText(nameOf, hand), " ", reveal?.taker === null && cardStrip(reveal.cards)),
    html(
      "table",
      {},
      html("thead", {}, html("tr", {}, html("td"), ...names)),
      html("tbody", {}, html("tr", {}, html("th", { scope: "row" }, gettext("Cards left")), ...counts)),
    ),
  ];
}
