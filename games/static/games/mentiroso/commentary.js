/** What happens at a Mentiroso table, in words: on the felt, for screen readers, in the recap and on the score sheet. */

/** @import {Child} from "../../table/types.js" */
/** @import {Discard, MentirosoEvent, MentirosoScene, Play, Reveal, Score} from "./types.js" */
import { cardName, cardStrip, cardsOfRank, rankName, sorted } from "../../table/cards.js";
import { cardCount, fill, html, listed, woven } from "../../table/dom.js";
import { tally } from "../../table/result.js";

/** @typedef {(seat: number) => string} NameOf */

/** @param {NameOf} nameOf @param {Play} play */
export const playText = (nameOf, { seat, count, claim }) =>
  fill(gettext("%(name)s says “%(claim)s”."), { name: nameOf(seat), claim: cardsOfRank(count, claim) });

/** Why the cards are turned up. @param {NameOf} nameOf @param {Reveal} reveal */
export function callText(nameOf, { seat, cards, claim, challenger }) {
  const values = { name: nameOf(seat), claim: cardsOfRank(cards.length, claim) };
  if (challenger === null) return fill(gettext("%(name)s goes out with “%(claim)s”."), values);
  return fill(gettext("%(challenger)s doubts “%(claim)s” from %(name)s."), {
    ...values,
    challenger: nameOf(challenger),
  });
}

/** @param {Reveal} reveal */
export const verdictText = ({ truthful }) => (truthful ? gettext("It was true!") : gettext("It was a lie!"));

/** @param {NameOf} nameOf @param {Reveal} reveal */
export const upshotText = (nameOf, { seat, taker, taken }) =>
  taker === null
    ? fill(gettext("%(name)s wins the hand."), { name: nameOf(seat) })
    : fill(gettext("%(taker)s takes %(cards)s."), { taker: nameOf(taker), cards: cardCount(taken) });

/** @param {NameOf} nameOf @param {Reveal} reveal */
export function lastRoundText(nameOf, { seat, truthful, taker, taken }) {
  const sentence = truthful
    ? gettext("Last round: %(name)s doubted wrongly and took %(cards)s.")
    : gettext("Last round: %(name)s lied and took %(cards)s.");
  return fill(sentence, { name: nameOf(taker ?? seat), cards: cardCount(taken) });
}

/** The whole of a reveal, for someone who can't see it. @param {NameOf} nameOf @param {Reveal} reveal */
export const revealText = (nameOf, reveal) =>
  [
    callText(nameOf, reveal),
    fill(gettext("Turned up: %(cards)s."), { cards: listed(reveal.cards.map(cardName)) }),
    verdictText(reveal),
    ...(reveal.taker === null ? [] : [upshotText(nameOf, reveal)]),
  ].join(" ");

/** @param {NameOf} nameOf @param {Omit<Score, "type">} score */
export function winText(nameOf, { winner, reason }) {
  const reasons = {
    last_cards: gettext("%(name)s wins the hand: the last cards were true."),
    quartets: gettext("%(name)s wins the hand by discarding quartets."),
    stalled: gettext("The hand reached 1,000 plays. %(name)s wins it with the fewest cards."),
  };
  return fill(reasons[reason], { name: nameOf(winner) });
}

/** @param {NameOf} nameOf @param {Discard} discard */
export function discardText(nameOf, { seat, ranks }) {
  const name = nameOf(seat);
  if (ranks.length === 0) return fill(gettext("%(name)s discards nothing."), { name });
  return fill(gettext("%(name)s discards %(ranks)s."), { name, ranks: listed(ranks.map(rankName)) });
}

/** The plays that make up the pile. @param {MentirosoEvent[]} log */
export const playsOfRound = (log) =>
  log.slice(log.findLastIndex(({ type }) => type === "reveal") + 1).filter((event) => event.type === "play");

/** @param {NameOf} nameOf @param {Play} play */
export const playInBrief = (nameOf, { seat, count }) => `${nameOf(seat)}\u00a0×${count}`;

/** A line of the recap. An event holds only the cards that the viewer saw. @param {MentirosoScene} scene @param {MentirosoEvent} event @returns {Child[]} */
export function tell({ nameOf }, event) {
  /** @param {string} sentence @param {string[] | undefined} cards */
  const showing = (sentence, cards) =>
    cards?.length ? [" ", ...woven(sentence, { cards: cardStrip(sorted(cards)) })] : [];
  if (event.type === "play")
    return [playText(nameOf, event), ...showing(gettext("You put down %(cards)s."), event.cards)];
  if (event.type === "discard") return [discardText(nameOf, event)];
  // The score sheet that follows says who won, and why.
  if (event.type === "score") return [gettext("The hand is over.")];
  if (event.type !== "reveal") return [gettext("A new hand is dealt.")];
  return [
    callText(nameOf, event),
    ...showing(gettext("Turned up: %(cards)s."), event.cards),
    html("b", { class: event.truthful ? "good" : "bad" }, ` ${verdictText(event)} `),
    upshotText(nameOf, event),
    ...showing(gettext("You picked up %(cards)s."), event.pile),
  ];
}

/** The round so far, and what the viewer has put in the pile. @param {MentirosoScene} scene @returns {Child[]} */
export function reminder({ log, nameOf, view }) {
  const plays = playsOfRound(log);
  if (view.claim === null || plays.length === 0) return [];
  const own = plays.flatMap(({ cards = [] }) => cards);
  const round = fill(gettext("Round of “%(ranks)s”:"), { ranks: rankName(view.claim) });
  return [
    html("p", {}, html("b", {}, round), " ", plays.map((play) => playInBrief(nameOf, play)).join(", ")),
    own.length > 0 && html("p", {}, gettext("Your cards in the pile:"), " ", cardStrip(own)),
  ];
}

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
