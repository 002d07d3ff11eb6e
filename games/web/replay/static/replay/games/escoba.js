/** Escoba, as the replay and the deal check see it. */

/** @import {EscobaView} from "../../table/games/escoba/types.js" */
import { cardStrip } from "../../table/card_face.js";
import { html } from "../../table/dom.js";
import { packOf } from "../deal/shuffle.js";

export { commentary as describe } from "../../table/games/escoba/commentary.js";

/** @param {string[]} cards */
export const openHand = (cards) => html("span", { class: "open-hand hanging" }, cardStrip(cards));

export const trend = { title: gettext("Cards taken"), of: (/** @type {EscobaView} */ view) => view.captured };

export const dealing = () => ({ pack: packOf(40), each: 3, table: 4 });
