/** The score across the match: its chart, and a button for each hand. */

import { button, byId, fill, html } from "../table/dom.js";
import { sideName } from "../table/seats.js";
import { lineChart } from "./chart.js";
import { handAt, outline } from "./hands.js";

const { hands, state, end } = outline;

/** @param {number} index */
export const handTitle = (index) => fill(gettext("Hand %(number)s"), { number: index + 1 });

/** @param {number} index */
function extent(index) {
  const first = hands[index]?.first ?? end;
  return { first, length: (hands[index + 1]?.first ?? end) - first };
}

/** @param {(move: number) => void} goTo @returns {(move: number) => void} Marks the move on show. */
export function setUpScores(goTo) {
  const rows = [state.sides.map(() => 0), ...hands.flatMap(({ scores }) => (scores ? [scores] : []))];
  const title = gettext("Score after each hand");
  const chart = lineChart({ title, rows, span: hands.length, height: 120, dots: true }, (position) => {
    const { first, length } = extent(Math.floor(position));
    goTo(first + Math.round((position % 1) * length));
  });
  const buttons = hands.map(({ first, scores }, index) =>
    button(
      { class: "button" },
      () => goTo(first),
      handTitle(index),
      " ",
      html("small", {}, scores?.join("–") ?? gettext("unfinished")),
    ),
  );
  const names = state.sides.map((_, side) => html("li", { class: `side-${side}` }, sideName(state, side)));
  byId("legend").append(...names);
  if (rows.length > 1) byId("score-chart").append(chart.element);
  byId("hands").append(...buttons);
  return (move) => {
    const current = handAt(move);
    const { first, length } = extent(current);
    chart.pointAt(current + (move - first) / Math.max(length, 1));
    for (const [index, each] of buttons.entries())
      each.setAttribute("aria-current", String(index === current));
  };
}
