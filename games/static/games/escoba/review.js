/** An Escoba review in words. */

import { percent, tenths } from "../../replay/numbers.js";
/** @import {Play} from "./types.js" */
/** @import {Advice, Note} from "../../replay/types.js" */
/** @typedef {{code: string, count: number, total: number, rank: number, instead: number, unseen: number, points?: string[], bonus?: string}} Reason */
/** @typedef {{verdict: string, cost: number, played: Play, better: Play, reason: Reason}} Remark */
/** @typedef {{accuracy: number | null, decisions: number, mistakes: number, cost: number}} Figures */
import { cardStrip, cardsOfRank } from "../../table/cards.js";
import { fill, html, listed } from "../../table/dom.js";
import { cardValue } from "./scoring.js";

/** @type {{title: string, of: (figures: Figures) => string}[]} */
export const columns = [
  { title: gettext("Accuracy"), of: ({ accuracy }) => (accuracy === null ? "–" : percent(accuracy)) },
  { title: gettext("Mistakes"), of: ({ mistakes, decisions }) => `${mistakes} / ${decisions}` },
  { title: gettext("Points lost"), of: ({ cost }) => tenths(cost) },
];

/** @param {Remark | undefined} remark @returns {Note[]} */
export function notes(remark) {
  if (!remark) return [];
  const { verdict, cost } = remark;
  if (verdict === "mistake") return [{ content: [html("b", { class: "fault" }, loss(cost))], marked: false }];
  const words =
    verdict === "best"
      ? gettext("Good move")
      : fill(gettext("Close call (−%(cost)s)"), { cost: tenths(Math.max(cost, 0.1)) });
  return [{ content: [html("b", { class: `aside ${verdict}` }, words)], marked: false }];
}

/** @param {Remark} remark @returns {Advice | null} */
export function advice({ verdict, cost, played, better, reason }) {
  if (verdict !== "mistake") return null;
  const comparison = [drawn(gettext("Played"), played), drawn(gettext("Better"), better)];
  return { title: loss(cost), reason: fill(sentence(reason), values(reason)), better, comparison };
}

/** @param {number} cost */
const loss = (cost) => fill(gettext("−%(cost)s points"), { cost: tenths(cost) });

/** @param {string} label @param {Play} move */
const drawn = (label, { card, capture }) =>
  html(
    "span",
    { class: "note" },
    label,
    cardStrip([card], cardValue),
    capture.length > 0 && "+",
    capture.length > 0 && cardStrip(capture, cardValue),
  );

/** @param {Reason} reason */
function values({ points = [], bonus, ...reason }) {
  const cards = reason.rank ? cardsOfRank(reason.count, reason.rank) : "";
  return { ...reason, cards, points: listed(points.map(pointName)), bonus: bonus ? pointName(bonus) : "" };
}

/** @param {string} name */
function pointName(name) {
  const names = new Map([
    ["escobas", gettext("the escobas")],
    ["cards", gettext("the cards")],
    ["coins", gettext("the coins")],
    ["seven_of_coins", gettext("the seven of coins")],
    ["sevens", gettext("the sevens")],
    ["many_cards", gettext("the bonus for 31 cards")],
    ["all_coins", gettext("the bonus for all ten coins")],
    ["all_sevens", gettext("the bonus for all four sevens")],
  ]);
  return names.get(name) ?? gettext("the prime");
}

/** @param {Reason} reason */
function sentence({ code, count = 1 }) {
  /** @type {Record<string, string>} */
  const sentences = {
    missed_escoba: gettext("There was an escoba to be made, and this passed it up."),
    missed_seven_of_coins: gettext("The seven of coins could have been won with this move."),
    missed_bonus: gettext("The better move makes sure of %(bonus)s."),
    left_bonus: gettext("An opponent could still win %(bonus)s. The better move prevents it."),
    fewer_sevens: ngettext(
      "The better move wins one more seven.",
      "The better move wins %(count)s more sevens.",
      count,
    ),
    fewer_coins: ngettext(
      "The better move wins one more coin.",
      "The better move wins %(count)s more coins.",
      count,
    ),
    fewer_cards: ngettext(
      "The better move wins one more card.",
      "The better move wins %(count)s more cards.",
      count,
    ),
    left_escoba: gettext("This left %(total)s on the table with %(cards)s unseen: the risk of an escoba."),
    left_seven_of_coins: ngettext(
      "This left the seven of coins on the table, and one unseen card could take it.",
      "This left the seven of coins on the table, and %(count)s unseen cards could take it.",
      count,
    ),
    left_captures: ngettext(
      "After this, one unseen card of %(unseen)s could capture; after the better move, %(instead)s.",
      "After this, %(count)s of the %(unseen)s unseen cards could capture; after the better move, %(instead)s.",
      count,
    ),
    laid_sevens: gettext("This put a seven on the table when it could have been kept."),
    laid_coins: gettext("This put a coin on the table when it could have been kept."),
    ending: gettext("Counting cards showed how the hand would end. The better move gains on %(points)s."),
    last_deal: gettext("No cards were left to deal, and the better move makes more of the last ones."),
  };
  return (
    sentences[code] ?? gettext("The harm comes later: over many deals of the unseen cards, this scores less.")
  );
}
