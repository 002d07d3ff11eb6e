/** A Mentiroso review in words. One of format 1 has no costs, and faults only sure lies and hopeless challenges. */

/** @import {Move} from "../../table/types.js" */
/** @import {Advice, Names, Note} from "../../replay/types.js" */
/** @typedef {Move & {cards?: string[], claim?: number}} Made */
/** @typedef {{code: string, part: string}} Reason */
/** @typedef {{chance: number | null, provable: boolean, claim: number, count: number, held: number, by: number, pile: number}} Claim */
/** @typedef {Claim & {verdict: string, challenged: boolean, cost?: number, played?: Made, better?: Made, reason?: Reason}} Remark */
/** @typedef {{accuracy: number | null, decisions: number, mistakes: number, cost: number, challenges: number, missed_lies: number, hopeless: number}} Figures */
import { percent, tenths } from "../../replay/numbers.js";
import { words } from "../../replay/review.js";
import { cardsOfRank } from "../../table/cards.js";
import { cardCount, fill, html } from "../../table/dom.js";
import { picture } from "./puzzle.js";

/** @type {{format: number, title: string, of: (figures: Figures) => string}[]} */
export const columns = [
  { format: 1, title: gettext("Sure lies let through"), of: (figures) => String(figures.missed_lies) },
  { format: 1, title: gettext("Hopeless challenges"), of: (each) => `${each.hopeless} / ${each.challenges}` },
  {
    format: 2,
    title: gettext("Accuracy"),
    of: ({ accuracy }) => (accuracy === null ? "–" : percent(accuracy)),
  },
  { format: 2, title: gettext("Mistakes"), of: ({ mistakes, decisions }) => `${mistakes} / ${decisions}` },
  { format: 2, title: gettext("Cost in hands"), of: ({ cost }) => tenths(cost) },
];

/** A claim's chance is in the remark on the answer to it. @param {Remark} [remark] @param {Remark} [next] @returns {Note[]} */
export function notes(remark, next) {
  const badges = [remark && badge(remark), next && odds(next)];
  return badges.flatMap((each) => (each ? [{ content: [each], marked: false }] : []));
}

/** @param {Remark} remark */
function badge(remark) {
  const { cost } = remark;
  const fault = title(remark);
  if (fault) return html("b", { class: "fault" }, fault);
  if (cost === undefined) return null;
  if (cost < 0.01) return html("b", { class: "aside best" }, gettext("Good move"));
  const shown = percent(Math.floor(100 * cost) / 100); // never the figure of a mistake
  return html("b", { class: "aside" }, fill(gettext("Close call (−%(cost)s)"), { cost: shown }));
}

/** Only what was certain is shown as certain. @param {Remark} remark */
function odds({ chance, provable }) {
  if (chance === null) return null;
  const shown = chance < 0.01 ? `< ${percent(0.01)}` : percent(Math.min(chance, 0.99));
  const said = provable
    ? gettext("Surely a lie")
    : fill(gettext("Chance of a lie: %(chance)s"), { chance: shown });
  return html("b", { class: "aside" }, said);
}

/** Of a mistake. @param {Remark} remark */
function title({ verdict, challenged, cost, reason }) {
  /** @type {Record<string, string>} */
  const titles = {
    missed_lie: gettext("Sure lie let through"),
    hopeless: gettext("Hopeless challenge"),
    challenge: challenged ? gettext("Rash challenge") : gettext("Time to challenge"),
    cards: gettext("Wrong cards"),
    number: gettext("Wrong number of cards"),
    rank: gettext("Wrong rank"),
  };
  const name = titles[verdict] ?? titles[reason?.part ?? ""] ?? "";
  return name && cost ? `${name} (−${percent(cost)})` : name;
}

/** @param {Remark} remark @param {Pick<Names, "nameOf">} names @returns {Advice | null} */
export function advice(remark, names) {
  const { played, better } = remark;
  if (!title(remark)) return null;
  // A better move is not picked on the table too, where its cards would leave the hand.
  return {
    title: title(remark),
    reason: why(remark, names),
    comparison: played && better && compared(played, better),
  };
}

/** @param {Made} played @param {Made} better */
function compared(played, better) {
  const ranksDiffer = played.cards && better.cards && played.claim !== better.claim;
  /** @param {string} label @param {Made} move */
  const drawn = (label, move) =>
    html("span", { class: "note" }, `${label}: `, ...picture(move).slice(0, ranksDiffer ? 2 : 1));
  return [drawn(gettext("Played"), played), drawn(gettext("Better"), better)];
}

/** @param {Remark} remark @param {Pick<Names, "nameOf">} names */
function why({ verdict, claim, count, held, by, pile, reason }, names) {
  if (reason) return fill(words.sentences[reason.code] ?? "", reason);
  const values = { name: names.nameOf(by), claim: cardsOfRank(count, claim), pile: cardCount(pile) };
  if (verdict === "hopeless") {
    const sentence = gettext(
      "From the cards seen so far, “%(claim)s” from %(name)s was all but sure to be true. At stake: %(pile)s.",
    );
    return fill(sentence, values);
  }
  const proof = held
    ? fill(gettext("With %(held)s in hand, “%(claim)s” could not be true."), {
        ...values,
        held: cardsOfRank(held, claim),
      })
    : fill(gettext("From the cards seen so far, “%(claim)s” could not be true."), values);
  return `${proof} ${fill(gettext("A challenge would have given %(name)s %(pile)s."), values)}`;
}
