/** Escoba's view and log. */

/** @import {LogEntry, Scene, View} from "../../types.js" */

/**
 * @typedef {object} Category
 * @property {"cards" | "coins" | "seven_of_coins" | "prime" | "prime_points" | "sevens"} name
 * @property {(number | null)[] | null} counts
 * @property {string[][]} [cards]
 * @property {number | null} winner
 * @property {boolean} tied
 */

/**
 * @typedef {object} LastHand
 * @property {number} number
 * @property {number[]} points
 * @property {number[]} escobas
 * @property {{side: number | null, cards: string[]}} leftovers
 * @property {Category[]} categories
 */

/** @typedef {{type: "play", card: string, capture: string[]}} Play */

/**
 * @typedef {object} OwnKeys
 * @property {string[]} table
 * @property {number} stock
 * @property {number[]} escobas
 * @property {number[]} captured
 * @property {Play[]} legal
 * @property {LastHand | null} last_hand
 */

/** @typedef {View & OwnKeys} EscobaView */
/** @typedef {LogEntry & {card?: string, capture?: string[], escoba?: boolean, escobas?: number}} EscobaEvent */
/** @typedef {Scene<EscobaView, EscobaEvent>} EscobaScene */

export {};
