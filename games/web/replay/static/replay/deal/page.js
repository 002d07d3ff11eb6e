/** "Check this deal": runs the checks in the browser, and shows what they rest on. */

/** @import {Dealt, Finding, MatchRecord} from "./checks.js" */
import { cardStrip, sorted } from "../../table/cards.js";
import { byId, fill, html, show } from "../../table/dom.js";
import { nameOf } from "../../table/seats.js";
import { keptFor } from "../../table/storage.js";
import { loadLens } from "../game.js";
import { getJson, handsFrom, outline } from "../hands.js";
import { checkBots, checkCards, checkKept, checkSeed, recompute } from "./checks.js";

const { url = "", record: recordUrl = "", lens } = byId("deal").dataset;
const { state } = outline;
const kept = keptFor(state.id);

await check().catch(() =>
  conclude("unknown", gettext("The check could not be finished"), gettext("Reload the page to try again.")),
);

async function check() {
  /** @type {MatchRecord} */
  const record = await getJson(recordUrl);
  const findings = [...checkKept(record, kept), ...checkBots(record)];
  /** @type {Dealt[]} */
  let dealt = [];
  if (crypto.subtle) {
    const fetchHand = handsFrom(url);
    const replayed = [];
    for (const index of outline.hands.keys()) replayed.push(await fetchHand(index, null));
    dealt = await recompute(record, await loadLens(lens), replayed);
    findings.unshift(await checkSeed(record), checkCards(record, dealt, replayed));
  }
  show(byId("findings"), findings.map(line));
  showEvidence(record, dealt);
  judge(findings);
}

/** @param {Finding[]} findings */
function judge(findings) {
  if (findings.some(({ outcome }) => outcome === "fail")) {
    const advice = gettext(
      "Download the record, keep a picture of this page, and tell whoever runs the site.",
    );
    conclude("fail", gettext("This deal fails the check"), advice);
  } else if (!crypto.subtle) {
    const why = gettext(
      "Browsers offer the cryptography for it (WebCrypto) only over HTTPS, and this page came over plain HTTP. Use the command below.",
    );
    conclude("unknown", gettext("This browser can't redo the shuffle here"), why);
  } else if (kept) {
    conclude(
      "pass",
      gettext("This deal checks out"),
      gettext("Your browser has redone the shuffle by itself."),
    );
  } else {
    const limit = gettext("That alone doesn't show that the seed was fixed before the match.");
    conclude("unknown", gettext("The record agrees with itself"), limit);
  }
}

/** @param {Finding["outcome"]} outcome @param {string} title @param {string} text */
function conclude(outcome, title, text) {
  byId("verdict").className = outcome;
  show(byId("verdict"), [html("h2", {}, title), html("p", {}, text)]);
}

/** @param {Finding} finding */
function line({ outcome, text }) {
  return html("li", { class: outcome }, text);
}

/** @param {MatchRecord} record @param {Dealt[]} dealt */
function showEvidence({ seed, commitment, cuts }, dealt) {
  const figures = [
    [gettext("Seed"), seed],
    [gettext("Commitment"), commitment],
    [gettext("Commitment kept here"), kept?.commitment],
    ...cuts.map((cut, seat) => [fill(gettext("Cut by %(name)s"), { name: nameOf(state, seat) }), cut]),
    [gettext("Cut kept here"), kept?.cut],
  ];
  byId("evidence").hidden = false;
  show(byId("evidence"), [
    html("h2", {}, gettext("See for yourself")),
    folded(
      gettext("The seed and the cuts"),
      figures.flatMap(([label = "", value]) => (value ? entry(label, html("code", {}, value)) : [])),
    ),
    ...dealt.map(({ deals, table }, index) =>
      folded(fill(gettext("Hand %(number)s, as shuffled here"), { number: index + 1 }), [
        ...cuts.flatMap((_, seat) =>
          entry(nameOf(state, seat), ...deals.map((deal) => cardStrip(sorted(deal[seat] ?? [])))),
        ),
        ...(table.length > 0 ? entry(gettext("Cards on the table"), cardStrip(table)) : []),
      ]),
    ),
  ]);
}

/** @param {string} term @param {HTMLElement[]} values */
function entry(term, ...values) {
  return [html("dt", {}, term), html("dd", {}, ...values)];
}

/** @param {string} summary @param {HTMLElement[]} entries */
function folded(summary, entries) {
  return html("details", {}, html("summary", {}, summary), html("dl", {}, ...entries));
}
