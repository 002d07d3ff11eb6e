/** Mentiroso's view and log. */

/** @import {Stage} from "../../table/stage.js" */
/** @import {LogEntry, Scene, View} from "../../table/types.js" */

/**
 * @typedef {object} LastHand
 * @property {number} number
 * @property {number} winner
 * @property {"last_cards" | "quartets" | "stalled"} reason
 * @property {number[]} cards_left
 */

/**
 * @typedef {object} OwnKeys
 * @property {{pack: 40 | 48}} options
 * @property {number} pile
 * @property {number | null} claim
 * @property {number[]} discarded
 * @property {("play" | "challenge" | "discard")[]} actions
 * @property {{seat: number, count: number} | null} last_play
 * @property {number[]} quartets
 * @property {boolean} discarding
 * @property {LastHand | null} last_hand
 */

/**
 * @typedef {object} Reveal
 * @property {"reveal"} type
 * @property {number} seat
 * @property {string[]} cards
 * @property {number} claim
 * @property {boolean} truthful
 * @property {number | null} challenger
 * @property {number | null} taker
 * @property {number} taken
 * @property {string[]} [pile] Only for its taker.
 */

/** @typedef {{type: "play", seat: number, count: number, claim: number, cards?: string[]}} Play */
/** @typedef {{type: "discard", seat: number, ranks: number[]}} Discard */
/** @typedef {{type: "score"} & Pick<LastHand, "winner" | "reason">} Score */
/** @typedef {LogEntry & (Play | Reveal | Discard | Score | {type: "hand"})} MentirosoEvent */
/**
 * @typedef {{type: "play", cards: string[], claim: number}
 *   | {type: "challenge"}
 *   | {type: "discard", ranks: number[]}} MentirosoMove
 */
/** @typedef {View & OwnKeys} MentirosoView */
/** @typedef {Scene<MentirosoView, MentirosoEvent>} MentirosoScene */
/** @typedef {Stage<MentirosoView, MentirosoEvent>} MentirosoStage */

export {};
