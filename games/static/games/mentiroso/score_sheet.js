/** Who won the last hand, how, and what the others were left with. */

/** @import {Child} from "../../table/types.js" */
/** @import {MentirosoScene} from "./types.js" */
import { cardStrip } from "../../table/card_face.js";
import { html } from "../../table/dom.js";
import { tally } from "../../table/score_sheet.js";
import { cardCount } from "../../table/wording.js";
import { winText } from "./commentary.js";

/** @param {MentirosoScene} scene @returns {Child[]} */
export function scoreSheet(scene) {
  const { view, log, previousLog, nameOf } = scene;
  const hand = view.last_hand;
  if (!hand) return [];
  const events = hand.number === view.hand_number ? log : previousLog;
  const reveal = events.filter((event) => event.type === "reveal").at(-1);
  const headings = [gettext("Cards left"), gettext("Total")].map((text) =>
    html("th", { scope: "col" }, text),
  );
  const rows = hand.cards_left.map((count, seat) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, nameOf(seat)),
      html("td", {}, String(count)),
      html("td", { class: "total" }, String(view.scores[seat] ?? 0)),
    ),
  );
  return [
    html("p", {}, winText(nameOf, hand), " ", reveal?.taker === null && cardStrip(reveal.cards)),
    html(
      "table",
      { class: "mentiroso-sheet" },
      html("thead", {}, html("tr", {}, html("td"), ...headings)),
      html("tbody", {}, ...rows),
    ),
    tally(
      scene,
      hand.cards_left.map((count, seat) => (seat === hand.winner ? "+1" : cardCount(count))),
    ),
  ];
}
