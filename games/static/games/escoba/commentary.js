/** Escoba's events in words. */

/** @import {EscobaEvent, EscobaScene} from "./types.js" */
/** @typedef {Pick<EscobaScene, "nameOf" | "sideName">} Names */
import { cardName } from "../../table/cards.js";
import { fill, listed } from "../../table/dom.js";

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
    const sentence = capture.length
      ? gettext("%(name)s plays %(card)s and takes %(cards)s.")
      : gettext("%(name)s leaves %(card)s on the table.");
    sentences.push(fill(sentence, { name, card: cardName(card), cards: spoken(capture) }));
  }
  if (type === "opening") sentences.push(fill(gettext("%(name)s takes the table as dealer."), { name }));
  if (type === "score") sentences.push(...scoring(scene, event));
  if (type === "hand") {
    const values = { name: scene.nameOf(dealer), cards: spoken(table) };
    sentences.push(fill(gettext("%(name)s deals. On the table: %(cards)s."), values));
  }
  if (cards.length) sentences.push(fill(gettext("Your cards: %(cards)s."), { cards: spoken(cards) }));
  return [...sentences, cheerFor(event), event.auto && gettext("(automatic)")].filter(Boolean).join(" ");
}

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
