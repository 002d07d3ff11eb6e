/** The shapes that the table's modules share. docs/protocol.md describes those that the server sends. */

/** @import {Stage} from "./stage.js" */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {string} [display_name] Only if they have chosen one.
 * @property {boolean} bot
 * @property {boolean} bot_account
 * @property {boolean} guest
 * @property {string | null} profile
 * @property {boolean} ready
 * @property {boolean} present
 * @property {"resigned" | "timed_out" | "absent" | null} left
 * @property {number} timeouts
 * @property {Rating | null} rating
 */

/** @typedef {{before: number, after: number, provisional: boolean, reasons: RatingReason[]}} Rating */
/** @typedef {{code: string, matches?: number, people?: number}} RatingReason */

/**
 * The keys that the views of all games have.
 * @typedef {object} View
 * @property {number | null} seat
 * @property {number} hand_number
 * @property {number} dealer
 * @property {number | null} turn
 * @property {string[]} hand
 * @property {number[]} hand_sizes
 * @property {number[]} scores
 * @property {{number: number} | null} last_hand
 */

/**
 * @typedef {object} Result
 * @property {"target" | "resigned" | "abandoned" | "time_limit" | "aborted"} reason
 * @property {number[]} scores
 * @property {number[] | null} places
 * @property {number[]} left
 */

/**
 * @typedef {object} Clock
 * @property {"live" | "slow" | "none"} pace
 * @property {number | null} turn
 * @property {number | null} turn_left
 * @property {number | null} reserve_left
 * @property {number | null} ready_left
 * @property {number | null} [limit]
 * @property {number | null} [limit_left]
 * @property {boolean} [overtime]
 */

/**
 * @typedef {object} State
 * @property {string} id
 * @property {number} version
 * @property {"open" | "starting" | "playing" | "finished" | "aborted"} status
 * @property {string} commitment
 * @property {boolean} ranked
 * @property {boolean} [void]
 * @property {boolean} [fixture]
 * @property {number | null} host
 * @property {boolean} hints
 * @property {{id: string, waiting: number[]} | null} rematch
 * @property {number[][]} sides
 * @property {number | null} seat
 * @property {(Player | null)[]} players
 * @property {Clock} clock
 * @property {View | null} view
 * @property {LogEntry[]} events
 * @property {Result | null} result
 * @property {{cause: string, seats: number[]} | null} [called_off]
 * @property {Recap} [recap] Only in a slow or untimed match's first state, for a player.
 */

/** @typedef {{type: string, seat?: number, card?: string, auto?: boolean, forced?: boolean}} LogEntry */
/** The events of the viewer's last move, and all after it. @typedef {{own: LogEntry[], since: LogEntry[]}} Recap */
/** @typedef {{type: string} & Record<string, unknown>} Move */
/** @typedef {Node | string | null | false} Child */

/**
 * @typedef {object} Frame
 * @property {State} state
 * @property {LogEntry[]} log The events of the hand in play.
 * @property {LogEntry[]} previousLog Those of the hand before, or none.
 * @property {number} since When the state's clocks were true, from performance.now().
 * @property {boolean} locked Whether to take no move, even on the viewer's turn.
 * @property {Recap | null} [recap]
 * @property {() => Child} [onward] Draws what is offered in place of the moves, once the turn has passed.
 */

/** The table has sounds for turn, deal, play, capture, win and lose, and a game may add its own. @typedef {string} Cue */
/** Plucked notes: semitones from A 440, `beat` seconds apart. @typedef {{pitches: number[], beat: number, wave?: OscillatorType}} Tune */

/**
 * All that a game's module is given to draw from.
 * @template {View} V
 * @template {LogEntry} E
 * @typedef {object} Scene
 * @property {V} view
 * @property {E[]} log This hand's events, which tell what just happened. The position is in the view alone.
 * @property {E[]} previousLog The hand before, if it was seen to end.
 * @property {number[][]} sides
 * @property {(seat: number) => string} nameOf
 * @property {(side: number) => string} sideName
 * @property {boolean} canMove
 * @property {(move: Move) => void} play
 * @property {() => void} redraw
 */

/**
 * @typedef {object} Drawing
 * @property {string} note A line about the hand as a whole.
 * @property {Child[]} felt The middle of the table.
 * @property {Child[]} hand
 * @property {Child[]} actions
 * @property {string} prompt What to do next, shown while the viewer can move.
 */

/**
 * A board holds a half-made move, for one version.
 * @template {View} V
 * @template {LogEntry} E
 * @typedef {{draw(scene: Scene<V, E>): Drawing, suggest?(move: Move, scene: Scene<V, E>): void}} Board
 */

/**
 * What games/<name>/table.js exports.
 * @template {View} [V=View]
 * @template {LogEntry} [E=LogEntry]
 * @typedef {object} Game
 * @property {() => Board<V, E>} newBoard
 * @property {(stage: Stage<V, E>, event: E) => Promise<void>} [animate] Acts out and announces a new event,
 *   at every pace, while the position before it still shows.
 * @property {(view: V, seat: number, side: number) => Child[]} [seatFacts] What a seat's plate shows.
 * @property {(scene: Scene<V, E>) => Child[]} [scoreSheet] The last hand's score. Without it, the totals.
 * @property {(scene: Scene<V, E>, event: E) => Child[]} [tell] An event as a line of a slow match's recap.
 * @property {(scene: Scene<V, E>) => Child[]} [reminder] What a player at a live table would still remember.
 * @property {Record<Cue, Tune>} [tunes] The sounds of its own cues.
 */

export {};
