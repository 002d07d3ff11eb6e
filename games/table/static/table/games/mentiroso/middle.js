/** The middle of a Mentiroso table: the pile with its claim, or the cards just turned up. */

/** @import {MentirosoScene, MentirosoView, Reveal} from "./types.js" */
import { cardBack, cardPicture, cardStrip } from "../../card_face.js";
import { html } from "../../dom.js";
import { cardCount, fill, listed } from "../../wording.js";
import { claimText, rankName } from "./ranks.js";

/** @param {MentirosoView} view */
export function outOfPlay({ discarded }) {
  const ranks = [...discarded].sort((a, b) => a - b).join(", ");
  return ranks && fill(gettext("Out of play: %(ranks)s"), { ranks });
}

/** @param {MentirosoScene} scene */
export function middle(scene) {
  const reveal = scene.log.filter((event) => event.type === "reveal").at(-1);
  const { pile, claim, last_play: last } = scene.view;
  let content = [html("p", {}, gettext("The pile is empty."))];
  if (last && claim !== null) {
    content = [
      html("div", { class: "pile" }, ...Array.from({ length: last.count }, cardBack)),
      html(
        "div",
        {},
        html("p", { class: "claim" }, said(scene, last.seat, last.count, claim)),
        html("p", {}, fill(gettext("Pile: %(cards)s"), { cards: cardCount(pile) }), automatic(scene)),
        // A quick lead must not sweep the last reveal away before it has been read.
        reveal !== undefined &&
          isRecent(scene, reveal) &&
          html("p", { class: "earlier" }, ...verdict(scene, reveal)),
      ),
    ];
  } else if (reveal) {
    content = revealed(scene, reveal);
  }
  return html("div", { class: "middle", "data-key": "middle", "aria-live": "polite" }, ...content);
}

/** @param {MentirosoScene} scene @param {Reveal} reveal */
function revealed(scene, reveal) {
  const last = scene.log.at(-1);
  const name = scene.nameOf(scene.view.turn ?? 0);
  return [
    html("div", { class: "revealed" }, ...reveal.cards.map((card) => cardPicture(card))),
    html(
      "div",
      {},
      html("p", { class: `claim ${reveal.truthful ? "truth" : "lie"}` }, outcome(reveal.truthful)),
      html("p", {}, story(scene, reveal), automatic(scene)),
      scene.view.discarding &&
        scene.view.turn !== scene.view.seat &&
        html("p", {}, fill(gettext("%(name)s is choosing quartets."), { name })),
      last?.type === "discard" && html("p", {}, discardText(scene.nameOf(last.seat), last.ranks)),
    ),
  ];
}

/** @param {boolean} truthful */
const outcome = (truthful) => (truthful ? gettext("It was true!") : gettext("It was a lie!"));

/** Whether fewer plays than there are seats have followed. @param {MentirosoScene} scene @param {Reveal} reveal */
const isRecent = ({ log, view }, reveal) =>
  log.slice(log.indexOf(reveal)).filter((event) => event.type === "play").length < view.hand_sizes.length;

/** @param {MentirosoScene} scene */
const automatic = ({ log }) => log.at(-1)?.auto === true && html("i", {}, " ", gettext("(automatic)"));

/** @param {MentirosoScene} scene @param {number} seat @param {number} count @param {number} rank */
const said = ({ nameOf }, seat, count, rank) =>
  fill(gettext("%(name)s: “%(claim)s”"), { name: nameOf(seat), claim: claimText(count, rank) });

/** @param {MentirosoScene} scene @param {Reveal} reveal */
const verdict = ({ nameOf }, { cards, truthful, seat, taker, taken }) => [
  cardStrip(cards),
  ` ${outcome(truthful)} `,
  fill(gettext("%(taker)s takes %(cards)s."), { taker: nameOf(taker ?? seat), cards: cardCount(taken) }),
];

/** @param {MentirosoScene} scene @param {Reveal} reveal */
function story({ nameOf }, { seat, cards, claim, challenger, taker, taken }) {
  const values = {
    name: nameOf(seat),
    claim: claimText(cards.length, claim),
    challenger: nameOf(challenger ?? seat),
    taker: nameOf(taker ?? seat),
    cards: cardCount(taken),
  };
  const sentence =
    challenger === null
      ? gettext("%(name)s went out with “%(claim)s” and takes %(cards)s.")
      : gettext("%(challenger)s doubted “%(claim)s” from %(name)s. %(taker)s takes %(cards)s.");
  return fill(sentence, values);
}

/** @param {string} name @param {number[]} ranks */
function discardText(name, ranks) {
  if (ranks.length === 0) return fill(gettext("%(name)s discards nothing."), { name });
  return fill(gettext("%(name)s discards %(ranks)s."), { name, ranks: listed(ranks.map(rankName)) });
}
