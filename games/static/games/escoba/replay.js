/** Escoba, as the replay and the deal check see it. */

/** @import {EscobaView} from "./types.js" */
import { packOf } from "../../table/cards.js";

export { commentary as describe } from "./commentary.js";

export const trend = { title: gettext("Cards taken"), of: (/** @type {EscobaView} */ view) => view.captured };

export const dealing = () => ({ pack: packOf(40), each: 3, table: 4 });
