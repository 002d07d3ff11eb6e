/** Takes the table to a place in the match: at once, or by acting out the next move. */

/** @import {Table} from "../table/table.js" */
/** @import {Place, Step} from "./types.js" */
import { frameAt } from "./frames.js";
import { handAt, outline } from "./hands.js";
import { within } from "./place.js";

/** How long auto-play rests on a position, at each pace. @type {Record<string, number>} */
const REST_MS = { slow: 1600, normal: 900, fast: 400, instant: 400 };
/** A score sheet and a new deal take longer to read. */
const NEW_HAND_RESTS = 4;

/**
 * @typedef {object} Listener
 * @property {() => void} onChange The place that is wanted, or `playing`, has changed.
 * @property {(steps: Step[]) => void} onArrive
 * @property {() => void} onFailure
 */

export class Player {
  playing = false;
  #table;
  #fetchHand;
  #listener;
  /** @type {{frame: ReturnType<typeof frameAt>, place: Place} | null} */
  #shown = null;
  #timer = 0;

  /**
   * @param {Table} table @param {(index: number, seat: number | null) => Promise<Step[]>} fetchHand
   * @param {Place} place @param {Listener} listener
   */
  constructor(table, fetchHand, place, listener) {
    this.#table = table;
    this.#fetchHand = fetchHand;
    this.place = place;
    this.#listener = listener;
  }

  /** @param {number} move */
  jump(move) {
    this.playing = false;
    this.go({ move });
  }

  step() {
    this.playing = false;
    this.#advance();
  }

  /** To the start of a hand. Going back from inside one stops at its own start. @param {1 | -1} direction */
  skip(direction) {
    const { move } = this.place;
    const index = direction > 0 ? handAt(move) + 1 : Math.max(0, handAt(move - 1));
    this.jump(outline.hands[index]?.first ?? outline.end);
  }

  togglePlaying() {
    this.playing = !this.playing;
    if (!this.playing) this.go({});
    else if (this.place.move === outline.end) this.go({ move: 0 });
    else this.#advance();
  }

  /** @param {Partial<Place>} change @param {boolean} [acted] */
  async go(change, acted = false) {
    clearTimeout(this.#timer);
    const place = { ...this.place, ...change, move: within(change.move ?? this.place.move) };
    this.place = place;
    if (place.move === outline.end) this.playing = false;
    this.#listener.onChange();
    const hand = handAt(place.move);
    const steps = await this.#fetchHand(hand, place.seat).catch(() => null);
    if (place !== this.place) return;
    if (!steps) return this.#fail();
    this.#listener.onArrive(steps);
    await this.#draw(steps, place, acted);
    if (place !== this.place || !this.playing) return;
    const rest = REST_MS[document.documentElement.dataset.pace ?? ""] ?? 0;
    const isDeal = place.move === outline.hands[hand]?.first;
    this.#timer = setTimeout(() => this.#advance(), isDeal ? rest * NEW_HAND_RESTS : rest);
  }

  #advance() {
    if (this.place.move < outline.end) this.go({ move: this.place.move + 1 }, true);
  }

  /** @param {Step[]} steps @param {Place} place @param {boolean} acted */
  async #draw(steps, place, acted) {
    const frame = frameAt(steps, place.move);
    const before = this.#shown;
    this.#shown = { frame, place };
    if (!acted || before?.place.move !== place.move - 1 || before.place.seat !== place.seat)
      return this.#table.render(frame);
    // A quick second press cuts the last animation short, so that the table never lags behind.
    this.#table.render(before.frame);
    await this.#table.present(frame);
  }

  /** The controls go back to what the table still shows. */
  #fail() {
    this.playing = false;
    this.place = this.#shown?.place ?? this.place;
    this.#listener.onChange();
    this.#listener.onFailure();
  }
}
