/** Escoba's view and log. */

/** @import {Stage} from "../../table/stage.js" */
/** @import {LogEntry, Scene, View} from "../../table/types.js" */

/**
 * @typedef {object} Category
 * @property {"cards" | "coins" | "seven_of_coins" | "prime" | "prime_points" | "sevens"} name
 * @property {(number | null)[] | null} counts
 * @property {string[][]} [cards]
 * @property {number | null} winner
 * @property {boolean} tied
 */

/** @typedef {{name: "all_coins" | "all_sevens" | "many_cards", winner: number, points: number}} Bonus */

/**
 * @typedef {object} LastHand
 * @property {number} number
 * @property {number[]} points
 * @property {number[]} escobas
 * @property {{side: number | null, cards: string[]}} leftovers
 * @property {Category[]} categories
 * @property {Bonus[]} [bonuses] Those that were won, at a table that plays with them.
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
/**
 * @typedef {object} EventKeys
 * @property {string} [card]
 * @property {string[]} [capture]
 * @property {boolean} [escoba]
 * @property {number} [escobas]
 * @property {string[]} [cards]
 * @property {string[]} [table]
 * @property {number} [dealer]
 * @property {number[]} [points]
 * @property {LastHand["leftovers"]} [leftovers]
 */

/** @typedef {LogEntry & EventKeys} EscobaEvent */
/** @typedef {Stage<EscobaView, EscobaEvent>} EscobaStage */
/** @typedef {Scene<EscobaView, EscobaEvent>} EscobaScene */

export {};
