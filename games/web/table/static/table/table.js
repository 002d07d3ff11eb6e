/** The table: draws a `state`, wherever that came from, and reports the moves made on it. */

/** @import {Child, Drawing, Frame, Game, LogEntry, Move, Scene, State, View} from "./types.js" */
import { announcerFor, Keyboard } from "./accessibility.js";
import { button, classes, fill, html, show } from "./dom.js";
import { recapSheet, spoken } from "./recap.js";
import { fitSheet, headline, resultPanel, scoreSheet, viewerWon } from "./result.js";
import { isLive, isPlayedBySite, isViewersTurn, nameOf, seating, seatPlate, sideName } from "./seats.js";
import { cue, paced, Stage } from "./stage.js";

/** @param {string} name @returns {Promise<Game>} */
export const loadGame = (name) => import(`../games/${name}/table.js`);

export class Table {
  #root;
  #game;
  #onMove;
  #board;
  #announce;
  #keyboard;
  /** The frames that wait to be drawn, of which the first is being acted out. @type {Frame[]} */
  #queue = [];
  /** @type {Stage | null} */
  #stage = null;
  /** @type {Frame | null} */
  #frame = null;
  /** Whether the viewer has opened or closed this hand's score sheet. @type {boolean | null} */
  #sheetWanted = null;
  #recapOpen = false;

  /** @param {HTMLElement} root @param {Game} game @param {(move: Move) => void} onMove */
  constructor(root, game, onMove) {
    this.#root = root;
    this.#game = game;
    this.#onMove = onMove;
    this.#board = game.newBoard();
    this.#announce = announcerFor(root);
    this.#keyboard = new Keyboard(root);
    root.addEventListener("click", ignoreSecondClick, { capture: true });
    window.addEventListener("resize", () => this.#draw());
  }

  /** Draw a frame at once, dropping any that wait. @param {Frame} frame */
  render(frame) {
    this.#queue = [];
    this.#show(frame);
  }

  /**
   * Act out a frame's events and then draw it, after the frames before it. A state that is given again, as
   * when only `locked` has changed, is not acted out twice.
   * @param {Frame} frame
   */
  async present(frame) {
    const queue = this.#queue;
    if (queue.push(frame) > 1) return;
    for (let next = queue[0]; next; next = queue[0]) {
      const isNews = next.state !== this.#frame?.state && next.state.events.length > 0;
      // A fault in an animation must not keep the position from the player.
      if (isNews) await this.#act(next.state).catch(reportError);
      if (queue !== this.#queue) return;
      queue.shift();
      this.#show(next);
    }
  }

  /** Pick a move's cards for the viewer, who still has to confirm it. @param {Move} move */
  suggest(move) {
    const scene = this.#scene();
    if (!scene?.canMove) return;
    this.#board.suggest?.(move, scene);
    this.#putSheetsAway();
    this.#draw();
  }

  /** Open the recap, which stays until it is closed or the viewer starts on a move. */
  showRecap() {
    this.#recapOpen = true;
    this.#draw();
    const sheet = this.#root.querySelector(".recap");
    if (sheet) this.#announce(spoken(sheet));
  }

  #putSheetsAway() {
    this.#sheetWanted = false;
    this.#recapOpen = false;
  }

  /** @param {State} state */
  async #act({ view: next, events }) {
    const scene = this.#scene();
    if (!scene || !next) return;
    this.#draw();
    const duration = (/** @type {number} */ ms) => paced(ms, this.#queue);
    const stage = new Stage({ root: this.#root, scene, next, duration, announce: this.#announce });
    this.#stage = stage;
    for (const event of events) await this.#game.animate?.(stage, event);
  }

  /** @param {Frame} frame */
  #show(frame) {
    this.#stage?.clear();
    this.#stage = null;
    const before = this.#frame?.state;
    if (before?.version !== frame.state.version) this.#board = this.#game.newBoard();
    if (before?.view?.last_hand?.number !== frame.state.view?.last_hand?.number) this.#sheetWanted = null;
    this.#frame = frame;
    this.#draw();
    if (before?.version !== frame.state.version) this.#callOut(frame.state, before);
  }

  /** @param {State} state @param {State} [before] */
  #callOut(state, before) {
    if (before && !before.view && state.view) cue(this.#root, "deal");
    if (isViewersTurn(state)) {
      cue(this.#root, "turn");
      this.#announce(gettext("Your turn"));
    }
    if (!before || before.result || !state.result) return;
    this.#announce(headline(state, state.result));
    if (state.seat !== null && state.result.places) cue(this.#root, viewerWon(state) ? "win" : "lose");
  }

  #draw() {
    // The drawing holds still under an animation, and the next frame is drawn when that ends.
    if (!this.#frame || this.#stage) return;
    const { state } = this.#frame;
    const { result } = state;
    const scene = this.#scene();
    this.#root.classList.toggle("over", Boolean(result));
    const frame = this.#frame;
    this.#keyboard.keepingFocus(() => {
      if (result)
        show(this.#root, [resultPanel(state, result), ...(scene ? this.#ending(frame, scene) : [])]);
      else if (scene) this.#drawPlay(frame, scene);
      else show(this.#root, []);
    });
    this.#root.dataset.version = String(state.version);
  }

  /** A recap that reaches the end of a hand holds its score sheet. @param {Frame} frame @param {Scene<View, LogEntry>} scene */
  #ending({ recap }, scene) {
    if (!recap?.since.length || !this.#recapOpen) return [scoreSheet(this.#game, scene, null)];
    const scored = [...recap.own, ...recap.since].some(({ type }) => type === "score");
    return [recapSheet(this.#game, scene, recap, null), !scored && scoreSheet(this.#game, scene, null)];
  }

  /** @returns {Scene<View, LogEntry> | null} */
  #scene() {
    if (!this.#frame?.state.view) return null;
    const { state, log, previousLog, locked } = this.#frame;
    const overtaken = this.#queue.some((frame) => frame.state.version !== state.version);
    return {
      view: this.#frame.state.view,
      log,
      previousLog,
      sides: state.sides,
      nameOf: (seat) => nameOf(state, seat),
      sideName: (side) => sideName(state, side),
      canMove: !locked && !overtaken && isViewersTurn(state),
      play: (move) => {
        this.#putSheetsAway();
        this.#onMove(move);
      },
      redraw: () => {
        this.#putSheetsAway();
        this.#draw();
      },
    };
  }

  /** @param {Frame} frame @param {Scene<View, LogEntry>} scene */
  #drawPlay(frame, scene) {
    const { recap } = frame;
    /** @param {{sheet?: boolean, recap?: boolean}} wanted @param {string} focus */
    const open = ({ sheet = false, recap = false }, focus) => {
      [this.#sheetWanted, this.#recapOpen] = [sheet, recap];
      this.#draw();
      /** @type {HTMLElement | null} */ (this.#root.querySelector(focus))?.focus();
    };
    const openSheet = (/** @type {boolean} */ sheet) => open({ sheet }, ".sheet-toggle, .recap-toggle");
    const opener = recap
      ? button(
          { class: "small-button recap-toggle" },
          () => open({ recap: true }, ".recap"),
          gettext("What happened"),
        )
      : scene.view.last_hand &&
        button({ class: "small-button sheet-toggle" }, () => openSheet(true), gettext("Last hand"));
    const drawWith = (/** @type {Child} */ sheet) => {
      const drawing = this.#board.draw(scene);
      show(this.#root, layout({ frame, scene, game: this.#game, drawing, sheet, opener }));
    };
    if (recap && this.#recapOpen) {
      const controls = { close: () => openSheet(false), openSheet: () => openSheet(true) };
      drawWith(recapSheet(this.#game, scene, recap, controls));
      fitSheet(this.#root, true);
      return;
    }
    drawWith((this.#sheetWanted ?? isEarlyInHand(scene)) && scoreSheet(this.#game, scene, openSheet));
    if (!fitSheet(this.#root, this.#sheetWanted === true)) drawWith(null);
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

/** Until the viewer has played, or for a spectator the dealer, who plays last. @param {Scene<View, LogEntry>} scene */
const isEarlyInHand = ({ view, log }) =>
  !log.some((event) => event.type === "play" && event.seat === (view.seat ?? view.dealer));

/**
 * The parts of a table in play, in the order in which a phone stacks them.
 * @param {object} table
 * @param {Frame} table.frame
 * @param {Scene<View, LogEntry>} table.scene
 * @param {Game} table.game
 * @param {Drawing} table.drawing
 * @param {Child} table.sheet The score sheet or the recap, if one is open.
 * @param {Child} table.opener The button that opens it.
 * @returns {Child[]}
 */
function layout({ frame: { state, since, onward }, scene, game, drawing, sheet, opener }) {
  const { view } = scene;
  const { near, far } = seating(state);
  const plate = (/** @type {number} */ seat) => seatPlate({ state, view, game, since }, seat);
  const head = part(
    "felt-head",
    html("b", {}, fill(gettext("Hand %(number)s"), { number: view.hand_number })),
    html("span", { class: "felt-note" }, drawing.note),
    !sheet && opener,
  );
  return [
    html("div", { class: `far-seats of-${far.length}`, "data-key": "far-seats" }, ...far.map(plate)),
    sheet,
    part("felt", head, ...drawing.felt),
    part("near-seat", plate(near), prompt(state, scene, drawing)),
    view.seat !== null && part("own-hand", ...drawing.hand),
    view.seat !== null && part("moves", ...(scene.canMove ? drawing.actions : [onward?.() ?? null])),
  ];
}

/** @param {string} name @param {Child[]} children */
const part = (name, ...children) => html("div", { class: name, "data-key": name }, ...children);

/** @param {State} state @param {Scene<View, LogEntry>} scene @param {Drawing} drawing */
function prompt(state, { view, canMove }, drawing) {
  const mine = isViewersTurn(state);
  const whose = mine
    ? gettext("Your turn")
    : fill(gettext("%(name)s to play"), { name: nameOf(state, view.turn ?? 0) });
  return html(
    "p",
    { class: classes("prompt", mine && "mine") },
    html("b", {}, whose),
    html(
      "span",
      { "aria-live": "polite", "aria-atomic": "true" },
      canMove && drawing.prompt,
      view.seat === null && gettext("You are watching."),
      view.seat !== null && !mine && whileWaiting(state, view.turn ?? 0),
    ),
  );
}

/** @param {State} state @param {number} turn */
function whileWaiting(state, turn) {
  if (isLive(state) || isPlayedBySite(state, turn) || state.players[state.seat ?? 0]?.left) return null;
  return state.players[turn]?.present
    ? gettext("They are at the table.")
    : gettext("We'll tell you when it's your turn.");
}

/** @typedef {{log: LogEntry[], previousLog: LogEntry[]}} Logs */

/** @type {Logs} */
export const NO_LOGS = { log: [], previousLog: [] };

/**
 * Gathers the events that states bring into the logs of this hand and the one before.
 * @param {Logs} logs @param {LogEntry[]} events @returns {Logs}
 */
export function extended({ log, previousLog }, events) {
  const all = [...log, ...events];
  const start = all.map((event) => event.type).lastIndexOf("hand");
  return start > 0 ? { log: all.slice(start), previousLog: all.slice(0, start) } : { log: all, previousLog };
}
