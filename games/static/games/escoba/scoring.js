/** What Escoba's cards count, what each side has won so far, and where each point of the last hand came from. */

/** @import {Child} from "../../table/types.js" */
/** @import {Bonus, Category, EscobaScene} from "./types.js" */
import { cardStrip, rankOf } from "../../table/cards.js";
import { fill, html, svg } from "../../table/dom.js";
import { tally } from "../../table/result.js";
import { wrappingName } from "../../table/seats.js";

/** Sota, caballo and rey count 8, 9 and 10. @param {string} card */
export const cardValue = (card) => (rankOf(card) > 7 ? rankOf(card) - 2 : rankOf(card));

export const broom = () =>
  svg(
    "svg",
    { class: "broom", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: "M21.3 1.2l1.5 1.5-8 8.3-1.8-1.8zM11.2 8.6l4.2 4.2-1.5 1.7-4.4-4.4z" }),
    svg("path", {
      d: "M8.6 11l4.4 4.4c-.5 3-1.8 5.4-4 7.6l-2-1.5 2-3.5-3.2 2.5-2.3-2.3 2.5-3.2-3.5 2-1.5-2c2.2-2.2 4.6-3.5 7.6-4z",
    }),
  );

/** @param {number} count */
export const pile = (count) =>
  html(
    "span",
    { class: "won-pile" },
    fill(ngettext("%(count)s card taken", "%(count)s taken", count), { count }),
  );

/** @param {number} count */
export function escobas(count) {
  if (count === 0) return null;
  const label = fill(ngettext("%(count)s escoba", "%(count)s escobas", count), { count });
  return html(
    "b",
    { class: "won-escobas", role: "img", "aria-label": label, title: label },
    broom(),
    String(count),
  );
}

/** @param {EscobaScene} scene @returns {Child[]} */
export function scoreSheet(scene) {
  const { view, sides, sideName } = scene;
  const hand = view.last_hand;
  if (!hand) return [];
  const names = sides.map((_, side) => html("th", { scope: "col" }, wrappingName(sideName(side))));
  const { side, cards } = hand.leftovers;
  return [
    html(
      "table",
      { class: `escoba-sheet sides-${sides.length}` },
      html("thead", {}, html("tr", {}, html("td"), ...names)),
      html(
        "tbody",
        {},
        row(
          [gettext("Escobas")],
          hand.escobas.map((count) => cell(count, String(count))),
        ),
        ...hand.categories.map((category) => categoryRow(category, sides)),
        ...(hand.bonuses ?? []).map((bonus) => bonusRow(bonus, sides)),
      ),
      html(
        "tfoot",
        {},
        row(
          [gettext("Points")],
          hand.points.map((points) => cell(0, String(points))),
        ),
        row(
          [gettext("Total")],
          view.scores.map((points) => html("td", { class: "total" }, String(points))),
        ),
      ),
    ),
    side !== null &&
      cards.length > 0 &&
      html(
        "p",
        { class: "leftovers" },
        html("span", {}, fill(gettext("Left over, for %(name)s:"), { name: sideName(side) })),
        cardStrip(cards),
      ),
    tally(
      scene,
      hand.points.map((points) => `+${points}`),
    ),
  ];
}

/** @param {Child[]} heading @param {HTMLElement[]} cells */
const row = (heading, cells) => html("tr", {}, html("th", { scope: "row" }, ...heading), ...cells);

/** @param {number} points @param {Child[]} content */
const cell = (points, ...content) =>
  html("td", { class: points > 0 && "scored" }, ...content, points > 0 && html("b", {}, ` +${points}`));

/** @param {Category} category @param {number[][]} sides */
function categoryRow(category, sides) {
  const labels = {
    cards: gettext("Cards"),
    coins: gettext("Coins"),
    seven_of_coins: gettext("Seven of coins"),
    prime: gettext("Prime"),
    prime_points: gettext("Prime"),
    sevens: gettext("Sevens"),
  };
  const unscored = category.tied ? gettext("tied") : gettext("nobody");
  return row(
    [labels[category.name], " ", category.winner === null && html("small", {}, unscored)],
    sides.map((_, side) => cell(category.winner === side ? 1 : 0, ...holding(category, side))),
  );
}

/** @param {Bonus} bonus @param {number[][]} sides */
function bonusRow({ name, winner, points }, sides) {
  const labels = {
    many_cards: gettext("31+ cards"),
    all_coins: gettext("All 10 coins"),
    all_sevens: gettext("All 4 sevens"),
  };
  return row(
    [labels[name]],
    sides.map((_, side) => (side === winner ? cell(points, gettext("yes")) : cell(0, "–"))),
  );
}

/** What a side had in a category. @param {Category} category @param {number} side @returns {Child[]} */
function holding({ name, counts, cards }, side) {
  const count = counts?.[side] ?? null;
  const prime = cards?.[side];
  if (name === "seven_of_coins") return [count ? gettext("yes") : "–"];
  if (!prime) return [String(count)];
  if (prime.length < 4) return [html("small", {}, gettext("lacks a suit"))];
  return [cardStrip(prime), count !== null && ` ${count}`];
}
