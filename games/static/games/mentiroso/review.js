/** A Mentiroso review in words. */

import { names } from "../../replay/hands.js";
import { percent } from "../../replay/review.js";
import { cardsOfRank } from "../../table/cards.js";
/** @import {Advice, Note} from "../../replay/types.js" */
/** @typedef {{verdict: string, chance: number, provable: boolean, claim: number, count: number, held: number, by: number, pile: number}} Remark */
/** @typedef {{challenges: number, missed_lies: number, hopeless: number}} Figures */
import { cardCount, fill, html } from "../../table/dom.js";

/** @type {{title: string, of: (figures: Figures) => string}[]} */
export const columns = [
  { title: gettext("Sure lies let through"), of: (figures) => String(figures.missed_lies) },
  { title: gettext("Hopeless challenges"), of: ({ hopeless, challenges }) => `${hopeless} / ${challenges}` },
];

/** A claim's chance is in the remark on the answer to it. @param {Remark} [remark] @param {Remark} [next] @returns {Note[]} */
export function notes(remark, next) {
  const fault = remark && advice(remark);
  const badges = [
    fault && html("b", { class: "fault" }, fault.title),
    next && html("b", { class: "aside" }, odds(next)),
  ];
  return badges.flatMap((badge) => (badge ? [{ content: [badge], marked: false }] : []));
}

/** Only what was certain is shown as certain. @param {Remark} remark */
function odds({ chance, provable }) {
  if (provable) return gettext("Surely a lie");
  const shown = chance < 0.01 ? `< ${percent(0.01)}` : percent(Math.min(chance, 0.99));
  return fill(gettext("Chance of a lie: %(chance)s"), { chance: shown });
}

/** @param {Remark} remark @returns {Advice | null} */
export function advice({ verdict, claim, count, held, by, pile }) {
  const values = { name: names.nameOf(by), claim: cardsOfRank(count, claim), pile: cardCount(pile) };
  if (verdict === "missed_lie") {
    const proof = held
      ? fill(gettext("With %(held)s in hand, “%(claim)s” could not be true."), {
          ...values,
          held: cardsOfRank(held, claim),
        })
      : fill(gettext("From the cards seen so far, “%(claim)s” could not be true."), values);
    const prize = fill(gettext("A challenge would have given %(name)s %(pile)s."), values);
    return { title: gettext("Sure lie let through"), reason: `${proof} ${prize}` };
  }
  if (verdict !== "hopeless") return null;
  const reason = gettext(
    "From the cards seen so far, “%(claim)s” from %(name)s was all but sure to be true. At stake: %(pile)s.",
  );
  return { title: gettext("Hopeless challenge"), reason: fill(reason, values) };
}
