/** The match's review: asking for it, each player's figures and key moments, and its advice on the table. */

/** @import {Game} from "../table/types.js" */
/** @import {Coach, Habits, Place, Progress, Review, Step} from "./types.js" */
import { button, byId, fill, html, show } from "../table/dom.js";
import { handAt, names, outline } from "./hands.js";
import { percent } from "./numbers.js";

const PATIENCE_MS = 15_000;

/**
 * What the game's coach, if it has one, calls its reasons and habits.
 * @type {Record<"sentences" | "habits", Record<string, string>>}
 */
export const words = JSON.parse(document.getElementById("review-words")?.textContent ?? "{}");

export class ReviewPanel {
  /** @type {Review | null} */
  #review = null;
  /** @type {Place | null} */
  #place = null;
  /** The mistakes whose answers have been asked for. Until then, each can be tried afresh. @type {Set<number>} */
  #answered = new Set();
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

  /** The advice that lies on the table before a move, for the seat that makes it. @param {number} move @param {number | null} seat */
  adviceOn(move, seat) {
    const remark = this.remarkOn(move);
    const advice = remark?.seat === seat && this.#coach.advice(remark, names);
    if (!advice) return null;
    const answered = this.#answered.has(move);
    const answer = () => {
      this.#answered.add(move);
      this.#go({});
      byId("advice-link").focus({ preventScroll: true }); // the button is about to go
    };
    const details = answered ? (advice.comparison ?? []) : [gettext("There was a better move here.")];
    const link = html(
      "a",
      {
        id: "advice-link",
        class: !answered && "button primary",
        href: retryAddress(move) + (answered ? "?answer" : ""),
      },
      answered ? gettext("See how it goes on") : gettext("Try it again"),
    );
    const card = html(
      "div",
      { class: "advice paper", "data-key": "advice", role: "note" },
      html("p", { class: "advice-head" }, html("b", {}, advice.title), ...details),
      html(
        "p",
        { class: !answered && "advice-actions" },
        html("span", { "aria-live": "polite" }, answered && `${advice.reason} `),
        link,
        !answered && button({ class: "button" }, answer, gettext("Show the answer")),
      ),
    );
    return { card, better: answered ? advice.better : undefined };
  }

  /** @param {Place} place */
  show(place) {
    this.#place = place;
    if (!this.#review) return;
    const { seats, format } = this.#review;
    const watched = place.seat === null ? seats.keys() : [place.seat];
    const moments = [...watched].flatMap((seat) => this.#moments(seat, seats[seat]?.moments ?? [], place));
    const shown = place.seat === null ? [] : habits(place.seat, seats[place.seat]?.habits ?? {});
    show(byId("review-result"), [this.#figures(seats, format, place), ...moments, ...shown]);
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

  /** @param {Review["seats"]} seats @param {number} format @param {Place} place */
  #figures(seats, format, place) {
    const columns = this.#coach.columns.filter((column) => (column.format ?? format) === format);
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
      const reason = this.#answered.has(move) && html("span", {}, advice?.reason ?? "");
      return html("li", {}, button(current, visit, head, reason));
    });
    const first = this.#review?.remarks.find((each) => each.seat === seat && this.#coach.advice(each, names));
    const learn =
      seat === outline.state.seat ? gettext("Learn from your mistakes") : gettext("Try to do better");
    return [
      html("h3", {}, fill(gettext("Key moments: %(name)s"), { name: names.nameOf(seat) })),
      items.length > 0
        ? html("ol", { class: "move-list moments" }, ...items)
        : html("p", { class: "muted" }, gettext("The review found no clear mistake.")),
      first ? html("a", { class: "button wide", href: retryAddress(first.move) }, learn) : null,
    ];
  }
}

/** @param {number} seat @param {Habits} counts */
function habits(seat, counts) {
  const rows = Object.entries(words.habits).flatMap(([name, label]) => {
    const [times, occasions] = counts[name] ?? [0, 0];
    const cells = [`${times} / ${occasions}`, percent(times / occasions)].map((text) => html("td", {}, text));
    return occasions ? [html("tr", {}, html("th", { scope: "row" }, label), ...cells)] : [];
  });
  if (rows.length === 0) return [];
  return [
    html("h3", {}, fill(gettext("Habits: %(name)s"), { name: names.nameOf(seat) })),
    html("table", { class: "review-habits" }, html("tbody", {}, ...rows)),
  ];
}

/** @param {string} news */
const say = (news) => show(byId("review-news"), [news]);

/** The page has the address for move 0. @param {number} move */
const retryAddress = (move) => (byId("review").dataset.retry ?? "").replace(/0\/$/, `${move}/`);

/**
 * Before a mistake, its player's view offers another try, or says what was wrong and picks a better move.
 * @param {Game} game @param {ReviewPanel} review @returns {Game}
 */
export const withAdvice = (game, review) => ({
  ...game,
  newBoard: () => ({
    draw(scene) {
      const board = game.newBoard();
      const advice = review.adviceOn(/** @type {Step["view"]} */ (scene.view).move + 1, scene.view.seat);
      if (!advice) return board.draw(scene);
      if (advice.better) board.suggest?.(advice.better, scene);
      const drawing = board.draw(scene);
      return { ...drawing, felt: [...drawing.felt, advice.card] };
    },
  }),
});
