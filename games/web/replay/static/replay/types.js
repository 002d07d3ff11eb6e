/** The shapes that the replay's modules share. steps.py makes those that the server sends. */

/** @import {Child, LogEntry, Move, Scene, State, View} from "../table/types.js" */

/**
 * @typedef {object} Outline
 * @property {State & {game: string}} state The match as it ended, for whoever asked.
 * @property {{first: number, scores: number[] | null}[]} hands
 * @property {number} end The step that shows the result.
 */

/**
 * The match after so many moves.
 * @template {View} [V=View]
 * @template {LogEntry} [E=LogEntry]
 * @typedef {{move: number, view: V & {move: number, face_up: {hands: string[][]}}, events: E[]}} Step
 */

/** What is on show. A null seat is a spectator's. @typedef {{move: number, seat: number | null, cardsUp: boolean}} Place */

/** A remark on a step. `marked` ones are those that the list of moves can be narrowed to. @typedef {{content: Child[], marked: boolean}} Note */

/** @typedef {Pick<Scene<View, LogEntry>, "nameOf" | "sideName">} Names */
/** @typedef {{seats: number, pack?: 40 | 48, jokers?: boolean}} Options */

/**
 * @typedef {object} Dealing
 * @property {string[]} pack
 * @property {number} each How many cards a seat gets at a time.
 * @property {number} table How many go face up after the first of those deals.
 * @property {number} [times] How many deals a hand has, if they don't use up the pack.
 */

/**
 * What games/<name>/replay.js may export. game.js stands in for what it leaves out.
 * @typedef {object} Lens
 * @property {(names: Names, event: LogEntry) => string} describe A move in words, from its first event.
 * @property {(cards: string[]) => Child} openHand Another seat's cards, small enough for its plate.
 * @property {(scene: Scene<View, LogEntry>) => Child} [openFelt] What else lay face down.
 * @property {(step: Step, next: Step | undefined) => Note[]} [notes] What all cards up tell about a move.
 * @property {(count: number) => string} [markedLabel]
 * @property {{title: string, of: (view: View) => number[]}} trend A figure for each side, charted over a hand.
 * @property {(options: Options, steps: Step[]) => Dealing} dealing How a hand is dealt, for the deal check.
 */

/** @typedef {{move: number, seat: number}} Remark */
/** How often a seat showed each habit, and how often it could have. @typedef {Record<string, [number, number]>} Habits */
/** docs/records.md has each game's own keys. @typedef {{format: number, seats: {moments: number[], habits?: Habits}[], remarks: Remark[]}} Review */
/** @typedef {{status: "none" | "working" | "failed" | "done", done?: number, total?: number, review?: Review}} Progress */
/** @typedef {{title: string, reason: string, better?: Move, comparison?: Child[]}} Advice */

/**
 * What games/<name>/review.js exports, if the game has a review.
 * @typedef {object} Coach
 * @property {{format?: number, title: string, of: (figures: Review["seats"][number]) => string}[]} columns One with a `format` is only for reviews of that format.
 * @property {(remark?: Remark, next?: Remark) => Note[]} notes From the remarks on a move and on the next.
 * @property {(remark: Remark, names: Pick<Names, "nameOf">) => Advice | null} advice Null unless the move was a mistake.
 */

export {};
