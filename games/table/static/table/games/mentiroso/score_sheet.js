/** Who won the last hand, how, and what the others were left with. */

/** @import {Child} from "../../types.js" */
/** @import {MentirosoScene} from "./types.js" */
import { cardStrip } from "../../card_face.js";
import { html } from "../../dom.js";
import { fill } from "../../wording.js";

/** @param {MentirosoScene} scene @returns {Child[]} */
export function scoreSheet({ view, log, previousLog, nameOf }) {
  const hand = view.last_hand;
  if (!hand) return [];
  const reasons = {
    last_cards: gettext("%(name)s wins the hand: the last cards were true."),
    quartets: gettext("%(name)s wins the hand by discarding quartets."),
    stalled: gettext("The hand reached 1,000 plays. %(name)s wins it with the fewest cards."),
  };
  const events = hand.number === view.hand_number ? log : previousLog;
  const reveal = events.filter((event) => event.type === "reveal").at(-1);
  const counts = hand.cards_left.map((count) => html("td", {}, String(count)));
  const names = hand.cards_left.map((_, seat) => html("th", { scope: "col" }, nameOf(seat)));
  return [
    html(
      "p",
      {},
      fill(reasons[hand.reason], { name: nameOf(hand.winner) }),
      " ",
      reveal?.taker === null && cardStrip(reveal.cards),
    ),
    html(
      "table",
      {},
      html("thead", {}, html("tr", {}, html("td"), ...names)),
      html("tbody", {}, html("tr", {}, html("th", { scope: "row" }, gettext("Cards left")), ...counts)),
    ),
  ];
}
