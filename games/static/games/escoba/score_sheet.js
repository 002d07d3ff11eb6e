/** Where each point of the last hand came from. */

/** @import {Child} from "../../table/types.js" */
/** @import {Category, EscobaScene} from "./types.js" */
import { cardStrip } from "../../table/card_face.js";
import { html } from "../../table/dom.js";
import { tally } from "../../table/score_sheet.js";
import { wrappingName } from "../../table/seats.js";
import { fill } from "../../table/wording.js";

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

/** What a side had in a category. @param {Category} category @param {number} side @returns {Child[]} */
function holding({ name, counts, cards }, side) {
  const count = counts?.[side] ?? null;
  const prime = cards?.[side];
  if (name === "seven_of_coins") return [count ? gettext("yes") : "–"];
  if (!prime) return [String(count)];
  if (prime.length < 4) return [html("small", {}, gettext("lacks a suit"))];
  return [cardStrip(prime), count !== null && ` ${count}`];
}
