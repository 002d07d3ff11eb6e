/** The middle of a Mentiroso table: the pile with its claim, or the cards just turned up. */

/** @import {MentirosoScene, MentirosoView, Reveal} from "./types.js" */
import { cardBack, cardPicture, cardStrip, cardsOfRank, JOKER, rankOf } from "../../table/cards.js";
import { cardCount, fill, html } from "../../table/dom.js";
import { bySite } from "../../table/recap.js";
import {
  callText,
  discardText,
  lastRoundText,
  playInBrief,
  playsOfRound,
  upshotText,
  verdictText,
} from "./commentary.js";

/** A deeper pile looks no different. */
const MAX_DRAWN_UNDER = 6;
const MAX_EARLIER_PLAYS = 4;

/** @param {MentirosoView} view */
export const outOfPlay = ({ discarded }) =>
  html(
    "p",
    { class: "out-of-play", "data-key": "out" },
    discarded.length > 0 && gettext("Out of play:"),
    ...discarded.flatMap((rank) => [" ", html("b", {}, String(rank))]),
  );

/**
 * A quick lead must not sweep the last reveal away before it has been read. It is kept for one turn of the
 * table, well away from the new claim, and with no verdict that could be taken for that claim's.
 * @param {MentirosoScene} scene
 */
export function lastRound({ log, nameOf, view }) {
  const reveal = log.findLast((event) => event.type === "reveal");
  if (!reveal || view.claim === null) return null;
  const plays = log.slice(log.indexOf(reveal)).filter((event) => event.type === "play");
  if (plays.length >= view.hand_sizes.length) return null;
  return html(
    "p",
    { class: "last-round", "data-key": "last-round" },
    html("span", {}, lastRoundText(nameOf, reveal)),
    cardStrip(reveal.cards),
  );
}

/** @param {MentirosoScene} scene */
export function middle(scene) {
  const reveal = scene.log.findLast((event) => event.type === "reveal");
  const { claim, last_play: last } = scene.view;
  let content = [pile(0, 0), html("p", { class: "account" }, gettext("The pile is empty."))];
  if (last && claim !== null) content = round(scene, { ...last, claim });
  else if (reveal) content = revealed(scene, reveal);
  return html("div", { class: "middle", "data-key": "middle" }, ...content);
}

/** The last play lies fanned on top of the rest. @param {number} size @param {number} onTop */
function pile(size, onTop) {
  if (size === 0) return html("div", { class: "pile" }, html("span", { class: "slot" }));
  const backs = (/** @type {number} */ length) => Array.from({ length }, () => cardBack());
  const label = fill(gettext("Pile: %(cards)s"), { cards: cardCount(size) });
  return html(
    "div",
    { class: "pile", role: "img", "aria-label": label },
    html("div", { class: "pile-under" }, ...backs(Math.min(size - onTop, MAX_DRAWN_UNDER))),
    html("div", { class: "pile-top" }, ...backs(onTop)),
    html("b", { class: "pile-size" }, cardCount(size)),
  );
}

/**
 * @param {MentirosoScene} scene
 * @param {{seat: number, count: number, claim: number}} last
 */
function round(scene, { seat, count, claim }) {
  const { log, nameOf, view } = scene;
  const earlier = playsOfRound(log)
    .slice(-1 - MAX_EARLIER_PLAYS, -1)
    .map((play) => playInBrief(nameOf, play));
  return [
    pile(view.pile, count),
    html(
      "div",
      { class: "account" },
      html(
        "p",
        { class: "speech" },
        html("span", {}, fill(gettext("%(name)s says"), { name: nameOf(seat) }), automatic(scene)),
        " ",
        html("b", {}, fill(gettext("“%(claim)s”"), { claim: cardsOfRank(count, claim) })),
      ),
      earlier.length > 0 &&
        html("p", { class: "earlier" }, fill(gettext("Before: %(plays)s"), { plays: earlier.join(", ") })),
    ),
  ];
}

/** A card turned up, marked as what was claimed or not. @param {string} card @param {number} claim */
export const evidence = (card, claim) =>
  html("span", { class: `evidence ${passesFor(card, claim) ? "truth" : "lie"}` }, cardPicture(card));

/** @param {Reveal} reveal */
export const verdict = (reveal) =>
  html("p", { class: `verdict ${reveal.truthful ? "truth" : "lie"}` }, verdictText(reveal));

/** @param {MentirosoScene} scene @param {Reveal} reveal */
function revealed(scene, reveal) {
  const { log, nameOf, view } = scene;
  const last = log.at(-1);
  return [
    html("div", { class: "revealed" }, ...reveal.cards.map((card) => evidence(card, reveal.claim))),
    html(
      "div",
      { class: "account" },
      verdict(reveal),
      html(
        "p",
        {},
        html("span", { class: "accusation" }, `${callText(nameOf, reveal)} `),
        upshotText(nameOf, reveal),
        automatic(scene),
      ),
      view.discarding &&
        view.turn !== view.seat &&
        html("p", {}, fill(gettext("%(name)s is choosing quartets."), { name: nameOf(view.turn ?? 0) })),
      last?.type === "discard" && html("p", {}, discardText(nameOf, last)),
    ),
  ];
}

/** @param {MentirosoScene} scene */
function automatic({ log }) {
  const note = bySite(log.at(-1));
  return note && html("i", {}, " ", note);
}

/** Whether a card is what was claimed. @param {string} card @param {number} claim */
export const passesFor = (card, claim) => [claim, JOKER].includes(rankOf(card));
