/** The match's review: asking for it, each player's figures and key moments, and its advice on the table. */

/** @import {Game} from "../table/types.js" */
/** @import {Coach, Place, Progress, Remark, Review, Step} from "./types.js" */
import { button, byId, fill, html, show } from "../table/dom.js";
import { handAt, names } from "./hands.js";

const PATIENCE_MS = 15_000;

export class ReviewPanel {
  /** @type {Review | null} */
  #review = null;
  /** @type {Place | null} */
  #place = null;
  #coach;
  #go;

  /** @param {Coach} coach @param {(change: Partial<Place>) => void} go */
  constructor(coach, go) {
    this.#coach = coach;
    this.#go = go;
    const form = document.getElementById("ask-review");
    if (!(form instanceof HTMLFormElement)) return;
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#ask(form);
    };
    const follow = () => this.#follow(form, JSON.parse(byId("review-progress").textContent ?? ""));
    byId("review").addEventListener("feed:swapped", follow);
    follow();
  }

  get isWritten() {
    return this.#review !== null;
  }

  /** @param {number} move */
  remarkOn(move) {
    return this.#review?.remarks.find((remark) => remark.move === move);
  }

  /** @param {Place} place */
  show(place) {
    this.#place = place;
    if (!this.#review) return;
    const { seats } = this.#review;
    const watched = place.seat === null ? seats.keys() : [place.seat];
    const moments = [...watched].flatMap((seat) => this.#moments(seat, seats[seat]?.moments ?? [], place));
    show(byId("review-result"), [this.#figures(seats, place), ...moments]);
  }

  /** @param {HTMLFormElement} form */
  async #ask(form) {
    try {
      const signal = AbortSignal.timeout(PATIENCE_MS);
      const response = await fetch(form.action, { method: "POST", body: new FormData(form), signal });
      const answer = await response.json();
      if (!response.ok) return say(answer.message);
      if (!this.isWritten) this.#follow(form, answer);
      byId("review").focus({ preventScroll: true });
    } catch {
      say(gettext("That didn't get through. Try again, or reload the page."));
    }
  }

  /** @param {HTMLFormElement} form @param {Progress} progress */
  #follow(form, { status, done = 0, total = 1, review }) {
    const working = status === "working";
    form.hidden = working || status === "done";
    byId("review-bar").hidden = !working;
    byId("review-bar").setAttribute("value", String(done / total));
    const news = {
      none: "",
      working: gettext("Going through the moves. You can leave and come back."),
      failed: gettext("The review stopped halfway. Ask again to carry on."),
      done: "",
    };
    say(news[status]);
    if (!review) return;
    this.#review = review;
    byId("review-key").hidden = false;
    if (this.#place) this.#go({});
  }

  /** @param {Review["seats"]} seats @param {Place} place */
  #figures(seats, place) {
    const { columns } = this.#coach;
    const head = [gettext("Player"), ...columns.map(({ title }) => title)];
    const rows = seats.map((figures, seat) => {
      const pressed = { "aria-pressed": String(seat === place.seat) };
      const name = button(pressed, () => this.#go({ seat }), names.nameOf(seat));
      const cells = columns.map(({ of }) => html("td", {}, of(figures)));
      return html("tr", {}, html("th", { scope: "row" }, name), ...cells);
    });
    return html(
      "table",
      {},
      html("thead", {}, html("tr", {}, ...head.map((title) => html("th", { scope: "col" }, title)))),
      html("tbody", {}, ...rows),
    );
  }

  /** @param {number} seat @param {number[]} moves @param {Place} place */
  #moments(seat, moves, place) {
    const items = moves.map((move) => {
      const remark = this.remarkOn(move);
      const advice = remark && this.#coach.advice(remark, names);
      const where = fill(gettext("Hand %(hand)s, move %(move)s"), { hand: handAt(move - 1) + 1, move });
      const visit = () => {
        this.#go({ move: move - 1, seat });
        scrollTo(0, 0);
      };
      const current = { "aria-current": place.move === move - 1 && "step" };
      const head = html("span", { class: "moment-head" }, where, html("b", {}, advice?.title ?? ""));
      return html("li", {}, button(current, visit, head, html("span", {}, advice?.reason ?? "")));
    });
    return [
      html("h3", {}, fill(gettext("Key moments: %(name)s"), { name: names.nameOf(seat) })),
      items.length > 0
        ? html("ol", { class: "move-list moments" }, ...items)
        : html("p", { class: "muted" }, gettext("The review found no clear mistake.")),
    ];
  }
}

/** @param {string} news */
const say = (news) => show(byId("review-news"), [news]);

/**
 * Before a mistake, its player's view says what was wrong and picks a better move.
 * @param {Game} game @param {Coach} coach @param {(move: number) => Remark | undefined} remarkOn @returns {Game}
 */
export const withAdvice = (game, coach, remarkOn) => ({
  ...game,
  newBoard: () => ({
    draw(scene) {
      const board = game.newBoard();
      const remark = remarkOn(/** @type {Step["view"]} */ (scene.view).move + 1);
      const advice = remark?.seat === scene.view.seat && coach.advice(remark, names);
      if (!advice) return board.draw(scene);
      if (advice.better) board.suggest?.(advice.better, scene);
      const drawing = board.draw(scene);
      const card = html(
        "div",
        { class: "advice paper", "data-key": "advice", role: "note" },
        html("p", { class: "advice-head" }, html("b", {}, advice.title), ...(advice.comparison ?? [])),
        html("p", {}, advice.reason),
      );
      return { ...drawing, felt: [...drawing.felt, card] };
    },
  }),
});
