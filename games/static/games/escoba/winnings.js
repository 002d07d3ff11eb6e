/** What a side has won in this hand, as its seats show it. */

import { html, svg } from "../../table/dom.js";
import { fill } from "../../table/wording.js";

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
