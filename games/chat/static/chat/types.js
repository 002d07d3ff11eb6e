/** What the server sends about the chat. docs/protocol.md describes it. */

/**
 * @typedef {object} Line
 * @property {number} id
 * @property {number} user
 * @property {string} display_name
 * @property {number | null} seat
 * @property {boolean} spectator
 * @property {string | null} phrase
 * @property {string | null} text
 */

/** @typedef {{user: number, display_name: string, playing: boolean, blocked: boolean}} Person */

/**
 * @typedef {object} Log
 * @property {"chat_log"} type
 * @property {number | null} user
 * @property {"anything" | "phrases" | "nothing"} may_say
 * @property {Record<string, string>} phrases
 * @property {Line[]} lines
 * @property {number | null} read The last line read, where the site keeps that.
 * @property {Person[]} people
 */

/**
 * @typedef {Log | {type: "chat_line", line: Line} | {type: "chat_reported", user: number} | {type: "error", message: string}} Message
 */

/** @typedef {(message: object) => boolean} Send False if there is no connection. */

export {};
