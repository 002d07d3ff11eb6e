/** Escoba, as the table sees it. */

/** @import {Game} from "../../types.js" */
/** @import {EscobaEvent, EscobaView} from "./types.js" */
import { fill } from "../../wording.js";
import { Board } from "./board.js";

export { scoreSheet } from "./score_sheet.js";

/** @type {Game<EscobaView, EscobaEvent>["newBoard"]} */
export const newBoard = () => new Board();

/** @type {Game<EscobaView, EscobaEvent>["seatFacts"]} */
export function seatFacts(view, _seat, side) {
  const taken = view.captured[side] ?? 0;
  const count = view.escobas[side] ?? 0;
  return [
    fill(ngettext("%(count)s card taken", "%(count)s taken", taken), { count: taken }),
    count > 0 && fill(ngettext("%(count)s escoba", "%(count)s escobas", count), { count }),
  ].filter((fact) => fact !== false);
}
