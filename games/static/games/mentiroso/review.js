/** A Mentiroso review in words. */

import { percent } from "../../replay/numbers.js";
import { cardsOfRank } from "../../table/cards.js";
/** @import {Advice, Names, Note} from "../../replay/types.js" */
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
  const fault = remark && title(remark);
  const badges = [
    fault && html("b", { class: "fault" }, fault),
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

/** Of a mistake. @param {Remark} remark */
function title({ verdict }) {
  if (verdict === "missed_lie") return gettext("Sure lie let through");
  return verdict === "hopeless" ? gettext("Hopeless challenge") : "";
}

/** @param {Remark} remark @param {Pick<Names, "nameOf">} names @returns {Advice | null} */
export function advice(remark, names) {
  const { verdict, claim, count, held, by, pile } = remark;
  const values = { name: names.nameOf(by), claim: cardsOfRank(count, claim), pile: cardCount(pile) };
  if (verdict === "missed_lie") {
    const proof = held
      ? fill(gettext("With %(held)s in hand, “%(claim)s” could not be true."), {
          ...values,
          held: cardsOfRank(held, claim),
        })
      : fill(gettext("From the cards seen so far, “%(claim)s” could not be true."), values);
    const prize = fill(gettext("A challenge would have given %(name)s %(pile)s."), values);
    return { title: title(remark), reason: `${proof} ${prize}` };
  }
  if (verdict !== "hopeless") return null;
  const reason = gettext(
    "From the cards seen so far, “%(claim)s” from %(name)s was all but sure to be true. At stake: %(pile)s.",
  );
  return { title: title(remark), reason: fill(reason, values) };
}
