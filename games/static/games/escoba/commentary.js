/** Escoba's events in words. */

/** @import {Child} from "../../table/types.js" */
/** @import {EscobaEvent, EscobaScene} from "./types.js" */
/** @typedef {Pick<EscobaScene, "nameOf" | "sideName">} Names */
import { cardName, cardStrip } from "../../table/cards.js";
import { fill, html, listed, woven } from "../../table/dom.js";
import { bySite } from "../../table/recap.js";

/** @param {EscobaEvent} event */
export function cheerFor({ escoba, escobas = escoba ? 1 : 0 }) {
  if (escobas === 0) return null;
  return escobas > 1 ? gettext("Two escobas!") : gettext("Escoba!");
}

/** @param {string[]} cards */
const spoken = (cards) => listed(cards.map(cardName));

/** What a screen reader says. @param {Names} scene @param {EscobaEvent} event */
export function commentary(scene, event) {
  const { type, seat = 0, card = "", capture = [], cards = [], table = [], dealer = 0 } = event;
  const name = scene.nameOf(seat);
  const sentences = [];
  if (type === "play") {
    sentences.push(fill(playSentence(capture), { name, card: cardName(card), cards: spoken(capture) }));
  }
  if (type === "opening") sentences.push(fill(gettext("%(name)s takes the table as dealer."), { name }));
  if (type === "score") sentences.push(...scoring(scene, event));
  if (type === "hand") {
    const values = { name: scene.nameOf(dealer), cards: spoken(table) };
    sentences.push(fill(gettext("%(name)s deals. On the table: %(cards)s."), values));
  }
  if (cards.length) sentences.push(fill(gettext("Your cards: %(cards)s."), { cards: spoken(cards) }));
  return [...sentences, cheerFor(event), bySite(event)].filter(Boolean).join(" ");
}

/** A line of the recap, with pictures for the cards. @param {EscobaScene} scene @param {EscobaEvent} event @returns {Child[]} */
export function tell(scene, event) {
  const { type, seat = 0, card = "", capture = [], table = [], dealer = seat } = event;
  if (type === "score") return [scoring(scene, event).join(" ")];
  const sentences = new Map([
    ["hand", gettext("%(name)s deals. On the table: %(cards)s.")],
    ["opening", gettext("%(name)s takes %(cards)s as dealer.")],
    ["play", playSentence(capture)],
  ]);
  const sentence = sentences.get(type);
  if (!sentence) return [gettext("New cards are dealt.")];
  const cheer = cheerFor(event);
  const parts = {
    name: html("b", {}, scene.nameOf(dealer)),
    card: card && cardStrip([card]),
    cards: cardStrip([...capture, ...table]),
  };
  return [...woven(sentence, parts), cheer && html("b", {}, ` ${cheer}`)];
}

/** @param {string[]} capture */
const playSentence = (capture) =>
  capture.length
    ? gettext("%(name)s plays %(card)s and takes %(cards)s.")
    : gettext("%(name)s leaves %(card)s on the table.");

/** @param {Names} scene @param {EscobaEvent} event */
function scoring({ sideName }, { points = [] }) {
  const scores = points.map((count, side) =>
    fill(ngettext("%(name)s: %(count)s point.", "%(name)s: %(count)s points.", count), {
      name: sideName(side),
      count,
    }),
  );
  return [gettext("The hand is over."), ...scores];
}
