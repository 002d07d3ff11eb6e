/** The hand on show in words: a caption for its move, and the list and chart of them all. */

/** @import {Note, Place, Lens, Step} from "./types.js" */
import { button, byId, classes, fill, html, show } from "../table/dom.js";
import { headline } from "../table/result.js";
import { lineChart } from "./chart.js";
import { handAt, names, outline } from "./hands.js";
import { handTitle } from "./scores.js";

const { state } = outline;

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
  #lens;
  #goTo;
  #remarksOn;
  /** What the list was drawn from, since a long hand is too much to draw again at each step. @type {{steps: Step[], cardsUp: boolean, reviewed: boolean} | null} */
  #listed = null;
  /** @type {ReturnType<typeof lineChart> | null} */
  #chart = null;

  /** @param {Lens} lens @param {(move: number) => void} goTo @param {(move: number) => Note[]} remarksOn */
  constructor(lens, goTo, remarksOn) {
    this.#remarksOn = remarksOn;
    this.#lens = lens;
    this.#goTo = goTo;
  }

  /** @param {Step[]} steps @param {Place} place @param {boolean} reviewed */
  show(steps, { move, cardsUp }, reviewed) {
    const index = move - (steps[0]?.move ?? 0);
    if (
      this.#listed?.steps !== steps ||
      this.#listed.cardsUp !== cardsUp ||
      this.#listed.reviewed !== reviewed
    ) {
      this.#listed = { steps, cardsUp, reviewed };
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
    return event ? this.#lens.describe(names, event) : "";
  }

  /** All that is remarked on a step, in its caption and in the list. @param {Step[]} steps @param {number} index */
  #notes(steps, index) {
    const step = steps[index];
    if (!step) return [];
    const open = (this.#listed?.cardsUp && this.#lens.notes?.(step, steps[index + 1])) || [];
    return [...open, ...this.#remarksOn(step.move)];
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
      this.#listed?.cardsUp && this.#lens.markedLabel?.(rows.filter((row) => row.className).length);
    byId("only-noted").hidden = !label;
    byId("only-noted").lastElementChild?.replaceChildren(label || "");
  }

  /** @param {Step[]} steps */
  #drawChart(steps) {
    const { title, of } = this.#lens.trend;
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
