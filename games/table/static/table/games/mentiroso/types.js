/** Mentiroso's view and log. */

/** @import {LogEntry, Scene, View} from "../../types.js" */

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
 */

/** @typedef {{type: "play", seat: number, count: number, claim: number}} Play */
/** @typedef {{type: "discard", seat: number, ranks: number[]}} Discard */
/** @typedef {LogEntry & (Play | Reveal | Discard | {type: "hand" | "score"})} MentirosoEvent */
/** @typedef {View & OwnKeys} MentirosoView */
/** @typedef {Scene<MentirosoView, MentirosoEvent>} MentirosoScene */

export {};
