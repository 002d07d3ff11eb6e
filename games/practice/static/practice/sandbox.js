/** The table with no match behind it: it shows the states of `sandbox.py`, and can play on against bots. */

/** @import {Game, Move, State} from "../table/types.js" */
import { byId, post } from "../table/dom.js";
import { paced, setUpSounds } from "../table/stage.js";
import { followPreferences } from "../table/storage.js";
import { extended, NO_LOGS, Table } from "../table/table.js";

/** What `Sandbox.message` gives. @typedef {{state: State, token: string}} Message */

const BOT_PAUSE_MS = 700;

/** The page's frame, from `practice/table.html`. */
const page = byId("match");

export class Sandbox {
  /** Takes the viewer's moves, until `playOn` does. @type {(move: Move) => void} */
  onMove = () => {};
  #table;
  #logs = NO_LOGS;
  /** @type {State | null} */
  #state = null;
  /** Counts the times that the page has gone to another position, which ends whatever was under way. */
  #visit = 0;

  /** @param {Game} game */
  constructor(game) {
    followPreferences();
    setUpSounds(game.tunes);
    this.#table = new Table(byId("table"), game, (move) => this.onMove(move));
  }

  /** Go straight to a position, whose state has the whole log. @param {State} state */
  show(state, { locked = false } = {}) {
    this.#visit += 1;
    this.#state = state;
    this.#logs = extended(NO_LOGS, state.events);
    byId("stalled").hidden = true;
    this.#table.render(this.#frame(state, locked));
  }

  /** Act out the move that leads to the next state. Await each before the next. @param {State} state */
  async advance(state, { locked = false } = {}) {
    this.#state = state;
    this.#logs = extended(this.#logs, state.events);
    await this.#table.present(this.#frame(state, locked));
  }

  /** Whether to take no move, even on the viewer's turn. @param {boolean} locked */
  lock(locked) {
    if (this.#state) this.#table.present(this.#frame(this.#state, locked));
  }

  /** A moment to take in the position on show, before a bot moves on from it. */
  async pause() {
    const ms = this.#state ? paced(BOT_PAUSE_MS, [this.#frame(this.#state, true)]) : 0;
    await new Promise((done) => setTimeout(done, ms));
  }

  /** Pick a move's cards for the viewer. @param {Move} move */
  suggest(move) {
    this.#table.suggest(move);
  }

  /**
   * Act out a move from the position on show, and play on against the bots until the match ends or the page
   * shows another position. @param {Message} first
   */
  async playOn({ state, token }) {
    const visit = ++this.#visit;
    await this.advance(state, { locked: true });
    const { move: moveUrl = "", reply: replyUrl = "" } = page.dataset;
    while (visit === this.#visit && this.#state && !this.#state.result) {
      const mine = this.#state.view?.turn === this.#state.seat;
      this.lock(!mine);
      const move = mine && JSON.stringify(await new Promise((resolve) => (this.onMove = resolve)));
      if (visit !== this.#visit) return;
      this.lock(true);
      /** @type {Promise<Message | null>} */
      const asked = move ? post(moveUrl, { token, move }) : post(replyUrl, { token });
      if (!mine) await this.pause();
      const next = await asked;
      if (visit !== this.#visit) return;
      if (next) {
        token = next.token;
        await this.advance(next.state, { locked: true });
      } else if (!mine) await retry();
    }
  }

  /** @param {State} state @param {boolean} locked */
  #frame = (state, locked) => ({ state, ...this.#logs, since: performance.now(), locked });
}

/** Waits until the player asks for the bot's move again. */
async function retry() {
  byId("stalled").hidden = false;
  await new Promise((resolve) => (byId("retry").onclick = resolve));
  byId("stalled").hidden = true;
}
