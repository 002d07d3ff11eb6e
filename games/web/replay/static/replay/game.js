/** Loads what a game adds to its replay, and stands in for whatever it does without. */

/** @import {Coach, Lens, Step} from "./types.js" */
import { cardName, cardStrip, packOf } from "../table/cards.js";
import { html } from "../table/dom.js";

/** The steps of a hand at which cards were given out. @param {Step[]} steps */
export const dealsIn = (steps) =>
  steps.filter((step, index) => index === 0 || step.events.some(({ type }) => type === "deal"));

/** The cards that a hand began with face up. @param {Step | undefined} first */
export const dealtFaceUp = (first) =>
  /** @type {{table?: string[]} | undefined} */ (first?.events.find(({ type }) => type === "hand"))?.table ??
  [];

/** @type {Lens} */
const PLAIN_LENS = {
  describe: ({ nameOf }, { seat, card }) =>
    seat === undefined ? "" : `${nameOf(seat)}${card ? `: ${cardName(card)}` : ""}.`,
  openHand: (cards) => html("span", { class: "open-hand hanging" }, cardStrip(cards)),
  trend: { title: gettext("Cards in hand"), of: (view) => view.hand_sizes },
  dealing: ({ pack = 40 }, steps) => ({
    pack: packOf(pack),
    each: steps[0]?.view.face_up.hands[0]?.length ?? 0,
    table: dealtFaceUp(steps[0]).length,
    times: dealsIn(steps).length,
  }),
};

/** @type {Coach} */
const NO_COACH = { columns: [], notes: () => [], advice: () => null };

/** @param {string} [path] Of the game's replay.js, if it has one. @returns {Promise<Lens>} */
export const loadLens = async (path) => ({ ...PLAIN_LENS, ...(path && (await import(`../${path}`))) });

/** @param {string} [path] Of the game's review.js, if it has one. @returns {Promise<Coach>} */
export const loadCoach = async (path) => (path ? import(`../${path}`) : NO_COACH);
