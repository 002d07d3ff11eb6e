/** The table: draws a `state`, wherever that came from, and reports the moves made on it. */

/** @import {Child, Drawing, Game, LogEntry, Move, Scene, State, View} from "./types.js" */
import { button, classes, html, show } from "./dom.js";
import { nameOf, sideName } from "./players.js";
import { resultPanel } from "./result.js";
import { seating, seatPlate } from "./seats.js";
import { fill } from "./wording.js";

/**
 * @typedef {object} Frame
 * @property {State} state
 * @property {LogEntry[]} log The events of the hand in play.
 * @property {LogEntry[]} previousLog Those of the hand before, or none.
 * @property {number} since When the state's clocks were true, from performance.now().
 * @property {boolean} locked Whether to take no move, even on the viewer's turn.
 */

/** @param {string} name @returns {Promise<Game>} */
export const loadGame = (name) => import(`./games/${name}/index.js`);

export class Table {
  #root;
  #game;
  #onMove;
  #board;
  /** @type {Frame | null} */
  #frame = null;
  /** Whether the viewer has opened or closed this hand's score sheet. @type {boolean | null} */
  #sheetWanted = null;

  /** @param {HTMLElement} root @param {Game} game @param {(move: Move) => void} onMove */
  constructor(root, game, onMove) {
    this.#root = root;
    this.#game = game;
    this.#onMove = onMove;
    this.#board = game.newBoard();
    root.addEventListener("click", ignoreSecondClick, { capture: true });
  }

  /** @param {Frame} frame */
  render(frame) {
    const before = this.#frame?.state;
    if (before?.version !== frame.state.version) this.#board = this.#game.newBoard();
    if (before?.view?.last_hand?.number !== frame.state.view?.last_hand?.number) this.#sheetWanted = null;
    this.#frame = frame;
    this.#draw();
  }

  #draw() {
    if (!this.#frame) return;
    const { state } = this.#frame;
    const { view, result } = state;
    const scene = view && this.#scene(this.#frame, view);
    if (result) show(this.#root, [resultPanel(state, result), scene && this.#sheet(scene, null)]);
    else show(this.#root, scene ? this.#play(this.#frame, scene) : []);
    this.#root.classList.toggle("over", Boolean(result));
    this.#root.dataset.version = String(state.version);
  }

  /** @param {Frame} frame @param {View} view @returns {Scene<View, LogEntry>} */
  #scene({ state, log, previousLog, locked }, view) {
    return {
      view,
      log,
      previousLog,
      sides: state.sides,
      nameOf: (seat) => nameOf(state, seat),
      sideName: (side) => sideName(state, side),
      canMove: !locked && isViewersTurn(state),
      play: (move) => {
        this.#sheetWanted = false;
        this.#onMove(move);
      },
      redraw: () => this.#draw(),
    };
  }

  /** @param {Frame} frame @param {Scene<View, LogEntry>} scene */
  #play({ state, since }, scene) {
    const { view } = scene;
    const drawing = this.#board.draw(scene);
    const { near, far } = seating(state);
    const plate = (/** @type {number} */ seat) => seatPlate({ state, view, game: this.#game, since }, seat);
    const sheetOpen = view.last_hand !== null && (this.#sheetWanted ?? isEarlyInHand(scene));
    const toggleSheet = () => {
      this.#sheetWanted = !sheetOpen;
      this.#draw();
    };
    return [
      part("far-seats", ...far.map(plate)),
      sheetOpen && this.#sheet(scene, toggleSheet),
      part(
        "felt",
        html(
          "div",
          { class: "felt-head" },
          html("b", {}, fill(gettext("Hand %(number)s"), { number: view.hand_number })),
          html("span", { class: "felt-note" }, drawing.note),
          view.last_hand &&
            !sheetOpen &&
            button({ class: "small-button" }, toggleSheet, gettext("Last hand")),
        ),
        ...drawing.felt,
      ),
      part("near-seat", plate(near), prompt(state, scene, drawing)),
      view.seat !== null && part("own-hand", ...drawing.hand),
      view.seat !== null && part("moves", ...(scene.canMove ? drawing.actions : [])),
    ];
  }

  /** @param {Scene<View, LogEntry>} scene @param {(() => void) | null} onClose */
  #sheet(scene, onClose) {
    if (!scene.view.last_hand) return null;
    const title = fill(gettext("Score of hand %(number)s"), { number: scene.view.last_hand.number });
    return html(
      "section",
      { class: "score-sheet paper", "data-key": "sheet", "aria-label": title, tabindex: 0 },
      html(
        "header",
        {},
        html("h2", {}, title),
        onClose && button({ class: "small-button" }, onClose, gettext("Close")),
      ),
      ...this.#game.scoreSheet(scene),
    );
  }
}

/**
 * The server can answer between the two halves of a double click, and put the next decision's button
 * under the same finger.
 * @param {MouseEvent} event
 */
function ignoreSecondClick(event) {
  if (event.detail > 1 && event.target instanceof Element && event.target.closest(".moves"))
    event.stopPropagation();
}

/** @param {string} name @param {Child[]} children */
const part = (name, ...children) => html("div", { class: name, "data-key": name }, ...children);

/** @param {State} state */
const isViewersTurn = ({ status, seat, view, players }) =>
  status === "playing" && seat !== null && view?.turn === seat && !players[seat]?.left;

/** Until the viewer has played, or for a spectator the dealer, who plays last. @param {Scene<View, LogEntry>} scene */
const isEarlyInHand = ({ view, log }) =>
  !log.some((event) => event.type === "play" && event.seat === (view.seat ?? view.dealer));

/** @param {State} state @param {Scene<View, LogEntry>} scene @param {Drawing} drawing */
function prompt(state, { view, canMove }, drawing) {
  const mine = isViewersTurn(state);
  const whose = mine
    ? gettext("Your turn")
    : fill(gettext("%(name)s to play"), { name: nameOf(state, view.turn ?? 0) });
  return html(
    "p",
    { class: classes("prompt", mine && "mine"), role: "status" },
    html("b", {}, whose),
    canMove && html("span", {}, drawing.prompt),
    view.seat === null && html("span", {}, gettext("You are watching.")),
  );
}
