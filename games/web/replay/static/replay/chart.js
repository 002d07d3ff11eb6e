/** A small line chart, with a line for each side and a cursor at the place on show. */

import { svg } from "../table/dom.js";

const [WIDTH, LEFT, RIGHT, TOP, FOOT] = [320, 24, 8, 18, 8];

/**
 * @param {object} chart
 * @param {string} chart.title
 * @param {number[][]} chart.rows Each side's value, at even steps from left to right.
 * @param {number} chart.span How many such steps the chart is wide.
 * @param {number} chart.height
 * @param {boolean} [chart.dots]
 * @param {(position: number) => void} onPick Told the position that was pressed, in steps.
 */
export function lineChart({ title, rows, span, height, dots = false }, onPick) {
  const most = rows.reduce((best, row) => Math.max(best, ...row), 1);
  const stride = (WIDTH - LEFT - RIGHT) / Math.max(span, 1);
  const x = (/** @type {number} */ step) => LEFT + step * stride;
  const y = (/** @type {number} */ value) => height - FOOT - (value / most) * (height - FOOT - TOP);
  const grid = [...new Set([0, Math.round(most / 2), most])].flatMap((value) => [
    svg("path", { class: "grid", d: `M${LEFT} ${y(value)}H${WIDTH - RIGHT}` }),
    svg("text", { x: LEFT - 6, y: y(value) + 4, "text-anchor": "end" }, String(value)),
  ]);
  const lines = (rows[0] ?? []).map((_, side) => {
    const points = rows.map((row, step) => ({ cx: x(step), cy: y(row[side] ?? 0) }));
    return svg(
      "g",
      { class: `side side-${side}` },
      svg("polyline", { points: points.map(({ cx, cy }) => `${cx},${cy}`).join(" ") }),
      ...(dots ? points.map((point) => svg("circle", { ...point, r: 3 })) : []),
    );
  });
  const cursor = svg("path", { class: "cursor", d: `M0 ${TOP - 4}V${height - FOOT + 4}` });
  const attributes = { class: "chart", viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": title };
  const element = svg("svg", attributes, svg("text", { x: LEFT, y: 10 }, title), ...grid, cursor, ...lines);
  element.onclick = ({ clientX }) => {
    const box = element.getBoundingClientRect();
    onPick(Math.max(0, Math.min(span, (((clientX - box.x) / box.width) * WIDTH - LEFT) / stride)));
  };
  const pointAt = (/** @type {number} */ step) => cursor.setAttribute("transform", `translate(${x(step)})`);
  return { element, pointAt };
}
