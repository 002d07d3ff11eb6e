/**
 * The viewer's hand, as one stack for each rank. Suits mean nothing in this game, so a whole stack is one
 * button, and a hand of any size is at most thirteen of them: two rows that a thumb can hit.
 */

import { cardPicture } from "../../table/card_face.js";
import { rankName, rankOf, sorted } from "../../table/cards.js";
import { button, classes, html } from "../../table/dom.js";
import { fill } from "../../table/wording.js";

/** So few stacks make one row of larger cards. */
const FEW = 5;

/**
 * How a stack looks, and what pressing it does.
 * @typedef {object} Offer
 * @property {string[]} [lifted] Its cards that have been picked, and are drawn elsewhere.
 * @property {boolean} [pressed] For a stack that is chosen whole.
 * @property {boolean} [lit]
 * @property {boolean} [dimmed]
 * @property {(() => void) | null} onPress
 */

/** @param {string[]} cards @param {(rank: number, cards: string[]) => Offer} offer */
export function hand(cards, offer) {
  const held = sorted(cards);
  const stacks = [...new Set(held.map(rankOf))].map((rank) => {
    const cardsOfRank = held.filter((card) => rankOf(card) === rank);
    return stack(rank, cardsOfRank, offer(rank, cardsOfRank));
  });
  const layout = stacks.length <= FEW ? "few" : `columns-${Math.ceil(stacks.length / 2)}`;
  const attributes = {
    class: `mentiroso-hand ${layout}`,
    role: "group",
    "aria-label": gettext("Your cards"),
  };
  return html("div", attributes, ...stacks);
}

/** @param {number} rank @param {string[]} cards @param {Offer} offer */
function stack(rank, cards, { lifted = [], pressed, lit = false, dimmed = false, onPress }) {
  const left = cards.filter((card) => !lifted.includes(card));
  const label =
    lifted.length > 0
      ? gettext("%(ranks)s: %(picked)s of %(count)s picked")
      : gettext("%(ranks)s: you hold %(count)s");
  const attributes = {
    class: classes("rank-stack", lit && "lit", dimmed && "dimmed"),
    "data-key": rank,
    "aria-label": fill(label, { ranks: rankName(rank), count: cards.length, picked: lifted.length }),
    "aria-pressed": pressed === undefined ? null : String(pressed),
    // Not `disabled`, which would drop the focus at the end of every turn.
    "aria-disabled": onPress ? null : "true",
  };
  return button(
    attributes,
    () => onPress?.(),
    html(
      "span",
      { class: "stack-cards", "aria-hidden": "true" },
      ...left.map((card) => cardPicture(card)),
      left.length > 1 && html("b", { class: "stack-count" }, `×${left.length}`),
    ),
  );
}
