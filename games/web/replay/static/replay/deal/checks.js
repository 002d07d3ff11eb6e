/** What the browser compares, and what it finds. */

/** @import {Kept} from "../../table/storage.js" */
/** @import {Options, Lens, Step} from "../types.js" */
/** @typedef {{outcome: "pass" | "fail" | "unknown", text: string}} Finding */
/** @typedef {ReturnType<typeof dealOut>} Dealt */
import { fill, listed } from "../../table/dom.js";
import { dealsIn, dealtFaceUp } from "../game.js";
import { commitmentOf, dealOut, shuffleOf } from "./shuffle.js";

/**
 * @typedef {object} MatchRecord
 * @property {string} seed
 * @property {string} commitment
 * @property {string[]} cuts
 * @property {Options} options
 * @property {{bot?: boolean}[]} players
 * @property {{dealer: number, points: number[] | null}[]} hands
 */

/** @param {boolean} holds @param {string} pass @param {string} fail @returns {Finding} */
const finding = (holds, pass, fail) =>
  holds ? { outcome: "pass", text: pass } : { outcome: "fail", text: fail };

/** @param {MatchRecord} record */
export const checkSeed = async ({ seed, commitment }) =>
  finding(
    (await commitmentOf(seed)) === commitment,
    gettext("The seed matches the record's commitment."),
    gettext("The seed does not match the record's commitment."),
  );

/** This needs no WebCrypto. @param {MatchRecord} record @param {Kept | null} kept @returns {Finding[]} */
export function checkKept({ commitment, cuts }, kept) {
  if (!kept) {
    const text = gettext(
      "This browser kept no commitment or cut from before the match. Only the one that a player sat down with has them, until its data is cleared.",
    );
    return [{ outcome: "unknown", text }];
  }
  return [
    finding(
      kept.commitment === commitment,
      gettext("The commitment is the one that this browser kept before the deal."),
      gettext("The commitment is not the one that this browser kept before the deal."),
    ),
    finding(
      cuts[kept.seat ?? cuts.indexOf(kept.cut)] === kept.cut,
      gettext("Your cut is in the record."),
      gettext(
        "Your cut is not in the record. That is only innocent if you had the table open on another device too.",
      ),
    ),
  ];
}

/** With a cut of its own, made after seeing the players', the site could pick a deal. @param {MatchRecord} record @returns {Finding[]} */
export const checkBots = ({ players, cuts }) =>
  players.some(({ bot }, seat) => bot && cuts[seat] !== "")
    ? [{ outcome: "fail", text: gettext("A bot cut the pack, which bots never do.") }]
    : [];

/**
 * Every hand as the seed and the cuts deal it.
 * @param {MatchRecord} record @param {Lens} lens @param {Step[][]} replayed @returns {Promise<Dealt[]>}
 */
export async function recompute({ seed, cuts, options, hands }, lens, replayed) {
  const { firstDealer, deck } = await shuffleOf(seed, cuts);
  const { seats } = options;
  const dealt = hands.map(async (_, index) => {
    const { pack, ...how } = lens.dealing(options, replayed[index] ?? []);
    return dealOut(await deck(pack, index + 1), { ...how, seats, dealer: (firstDealer + index) % seats });
  });
  return Promise.all(dealt);
}

/** @param {MatchRecord} record @param {Dealt[]} dealt @param {Step[][]} replayed Each hand's steps. */
export function checkCards({ hands }, dealt, replayed) {
  const wrong = Array.from({ length: Math.max(dealt.length, replayed.length) }, (_, index) => index).filter(
    (index) => !agrees(hands[index], dealt[index], replayed[index] ?? []),
  );
  const count = dealt.length;
  const pass = ngettext(
    "Shuffled again here, the pack gives the very cards that the replay shows as dealt.",
    "Shuffled again here, the pack gives the very cards that the replay shows as dealt, in all %(count)s hands.",
    count,
  );
  const fail = ngettext(
    "The replay shows other cards than the shuffle gives in hand %(hands)s.",
    "The replay shows other cards than the shuffle gives in hands %(hands)s.",
    wrong.length,
  );
  const numbers = listed(wrong.map((index) => String(index + 1)));
  return finding(wrong.length === 0, fill(pass, { count }), fill(fail, { hands: numbers }));
}

/** @param {MatchRecord["hands"][number] | undefined} written @param {Dealt | undefined} dealt @param {Step[]} steps */
function agrees(written, dealt, steps) {
  const [first] = steps;
  if (!written || !dealt || !first) return false;
  const shown = dealsIn(steps).map(({ view }) => view.face_up.hands);
  // A hand that was cut short never got its later deals.
  const due = written.points ? dealt.deals : dealt.deals.slice(0, shown.length);
  const text = (/** @type {string[][]} */ groups) => JSON.stringify(groups.map((cards) => [...cards].sort()));
  return (
    written.dealer === dealt.dealer &&
    first.view.dealer === dealt.dealer &&
    text([dealtFaceUp(first), ...shown.flat()]) === text([dealt.table, ...due.flat()])
  );
}
