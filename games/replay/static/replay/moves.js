/** The hand on show in words: a caption for its move, and the list and chart of them all. */

/** @import {Names, Note, Place, Review, Step} from "./types.js" */
import { button, byId, classes, html, show } from "../table/dom.js";
import { nameOf, sideName } from "../table/players.js";
import { headline } from "../table/result.js";
import { fill } from "../table/wording.js";
import { lineChart } from "./chart.js";
import { handAt, outline } from "./hands.js";
import { handTitle } from "./scores.js";

const { state } = outline;

/** @type {Names} */
const names = { nameOf: (seat) => nameOf(state, seat), sideName: (side) => sideName(state, side) };

/** @param {Step} step */
const dealText = ({ view }) =>
  fill(gettext("%(name)s deals hand %(number)s."), {
    name: names.nameOf(view.dealer),
    number: view.hand_number,
  });

/** @param {Note} note */
const drawn = ({ content, marked }) =>
  html("span", { class: classes("note", marked && "marked") }, ...content);

export class Moves {
  #review;
  #goTo;
  /** What the list was drawn from, since a long hand is too much to draw again at each step. @type {{steps: Step[], cardsUp: boolean} | null} */
  #listed = null;
  /** @type {ReturnType<typeof lineChart> | null} */
  #chart = null;

  /** @param {Review} review @param {(move: number) => void} goTo */
  constructor(review, goTo) {
    this.#review = review;
    this.#goTo = goTo;
  }

  /** @param {Step[]} steps @param {Place} place */
  show(steps, { move, cardsUp }) {
    const index = move - (steps[0]?.move ?? 0);
    if (this.#listed?.steps !== steps || this.#listed.cardsUp !== cardsUp) {
      this.#listed = { steps, cardsUp };
      byId("hand-title").textContent = handTitle(handAt(move));
      this.#drawList(steps);
      this.#drawChart(steps);
    }
    this.#chart?.pointAt(Math.min(index, steps.length - 1));
    this.#mark(index);
    const step = steps[index];
    const sentences = [
      step && move > 0 && this.#describe(step),
      step && index === 0 && move < outline.end && dealText(step),
      move === outline.end && state.result && headline(state, state.result),
    ];
    const text = html("span", {}, sentences.filter(Boolean).join(" "));
    show(byId("caption"), [text, ...this.#notes(steps, index).map(drawn)]);
  }

  /** @param {Step} step */
  #describe({ events: [event] }) {
    return event ? this.#review.describe(names, event) : "";
  }

  /** All that is remarked on a step, in its caption and in the list. @param {Step[]} steps @param {number} index */
  #notes(steps, index) {
    const step = steps[index];
    return (step && this.#listed?.cardsUp && this.#review.notes?.(step, steps[index + 1])) || [];
  }

  /** @param {Step[]} steps */
  #drawList(steps) {
    const rows = steps.map((step, index) => {
      const notes = index === 0 ? [] : this.#notes(steps, index);
      const line = button(
        {},
        () => this.#goTo(step.move),
        html("span", { class: "move-number" }, index > 0 && String(step.move)),
        html("span", {}, index === 0 ? dealText(step) : this.#describe(step), " ", ...notes.map(drawn)),
      );
      line.tabIndex = -1;
      return html("li", { class: notes.some(({ marked }) => marked) && "marked" }, line);
    });
    byId("moves").replaceChildren(...rows);
    const label =
      this.#listed?.cardsUp && this.#review.markedLabel?.(rows.filter((row) => row.className).length);
    byId("only-noted").hidden = !label;
    byId("only-noted").lastElementChild?.replaceChildren(label || "");
  }

  /** @param {Step[]} steps */
  #drawChart(steps) {
    const { title, of } = this.#review.trend;
    const own = steps.filter(({ view }) => view.hand_number === steps[0]?.view.hand_number);
    const chart = { title, rows: own.map(({ view }) => of(view)), span: steps.length - 1, height: 84 };
    this.#chart = lineChart(chart, (position) => this.#goTo((steps[0]?.move ?? 0) + Math.round(position)));
    byId("hand-chart").replaceChildren(this.#chart.element);
  }

  /** The list is one stop for Tab, and scrolls by itself: the page must hold still. @param {number} index */
  #mark(index) {
    const list = byId("moves");
    const old = list.querySelector("[aria-current]");
    old?.removeAttribute("aria-current");
    old?.setAttribute("tabindex", "-1");
    const line = (list.children[index] ?? list.lastElementChild)?.querySelector("button");
    if (!line) return;
    line.setAttribute("aria-current", "step");
    line.tabIndex = 0;
    if (line.offsetParent) list.scrollTop = line.offsetTop - (list.clientHeight - line.offsetHeight) / 2;
  }
}
