/** A puzzle's page: the position, one answer, and then the verdict with two lines to step through. */

/** @import {Child, Move, State} from "../table/types.js" */
import { cardStrip, sorted } from "../table/cards.js";
import { button, byId, fill, html, post } from "../table/dom.js";
import { nameOf } from "../table/seats.js";
import { loadGame } from "../table/table.js";
import { Sandbox } from "./sandbox.js";

/** @typedef {{label: string, cards: string[], seat: number | null}} Clue */
/** @typedef {{move: Move, own: boolean, states: State[]}} Line */
/** @typedef {{right: boolean, outcome: string, theme: string, explanation: string, supposed: boolean, lines: Line[]}} Verdict */

/** @type {{state: State, clues: Clue[]}} */
export const { state: position, clues } = JSON.parse(byId("posed").textContent ?? "");
const panel = byId("verdict");
const { url = "", pictures } = panel.dataset;
/** A game's puzzle.js may draw a move in a few cards or words. @type {{picture?: (move: Move) => Child[]}} */
const { picture } = pictures ? await import(`../${pictures}`) : {};
export const sandbox = new Sandbox(await loadGame(byId("match").dataset.game ?? ""));

let answering = false;
sandbox.onMove = async (move) => {
  if (answering) return;
  answering = true;
  sandbox.lock(true);
  /** @type {Verdict | null} */
  const verdict = await post(url, { move: JSON.stringify(move) });
  if (verdict) return showVerdict(verdict);
  answering = false;
  sandbox.lock(false);
};
sandbox.show(position);
offerClues();

function offerClues() {
  const entries = clues.flatMap(({ label, cards, seat }) => [
    html("dt", {}, fill(label, { name: nameOf(position, seat ?? 0) })),
    html("dd", {}, cardStrip(sorted(cards))),
  ]);
  byId("clue-list").replaceChildren(...entries);
  byId("open-clues").hidden = entries.length === 0;
  byId("open-clues").onclick = () => /** @type {HTMLDialogElement} */ (byId("clues")).showModal();
}

/** @param {Verdict} verdict */
export function showVerdict({ right, outcome, theme, explanation, supposed, lines }) {
  byId("verdict-title").textContent = right ? gettext("That's right!") : gettext("There was a better move");
  byId("outcome").textContent = outcome;
  const caveat = supposed ? ` ${gettext("The lines suppose one way that the unseen cards could lie.")}` : "";
  byId("explanation").replaceChildren(theme && html("b", {}, `${theme}. `), explanation, caveat);
  offerLines(lines, right);
  panel.classList.toggle("right", right);
  panel.hidden = false;
  sandbox.show({ ...position, version: -1 }, { locked: true }); // another version, so that nothing stays picked
  panel.focus();
}

/**
 * Each press of a line's button makes its next move, and one more goes back to the position.
 * @param {Line[]} lines The better and the worse. @param {boolean} right
 */
function offerLines(lines, right) {
  let [current, made, moving] = [-1, 0, false];
  const better = right && !lines[0]?.own ? gettext("As good as yours") : gettext("Best move");
  const labels = [better, lines[1]?.own ? gettext("Your move") : gettext("The other move")];
  const captions = lines.map(() => html("span", {}));
  const buttons = lines.map(({ move }, index) =>
    button(
      { class: "button" },
      () => step(index),
      captions[index] ?? null,
      html("span", {}, ...(picture?.(move) ?? [])),
    ),
  );

  function mark() {
    byId("match").classList.toggle("in-line", made > 0);
    for (const [index, { states }] of lines.entries()) {
      const shown = index === current ? made : 0;
      const sign = html("span", { "aria-hidden": "true" }, shown === states.length ? "↺" : "▸");
      captions[index]?.replaceChildren(`${labels[index]} `, sign, shown ? ` ${shown}/${states.length}` : "");
      buttons[index]?.setAttribute("aria-current", String(shown > 0));
    }
  }

  /** @param {number} index */
  async function step(index) {
    if (moving) return;
    const next = lines[index]?.states[index === current ? made : 0];
    if (index !== current || !next) {
      [current, made] = [index, 0];
      sandbox.show(position, { locked: true });
    }
    if (next) made += 1;
    mark();
    if (!next) return;
    moving = true;
    await sandbox.advance(next, { locked: true });
    moving = false;
  }

  mark();
  byId("lines").replaceChildren(...buttons);
}
