/** Numbers as the reader's language writes them. */

import { claimText, rankName } from "../../table/games/mentiroso/ranks.js";
import { fill } from "../../table/wording.js";

const { lang } = document.documentElement;

export const percent = new Intl.NumberFormat(lang, { style: "percent" }).format;

export const tenths = new Intl.NumberFormat(lang, { minimumFractionDigits: 1, maximumFractionDigits: 1 })
  .format;

/** "two sixes" @param {number} count @param {number} rank */
export const ofRank = (count, rank) =>
  count < 4 ? claimText(count, rank) : fill(gettext("all four %(ranks)s"), { ranks: rankName(rank) });
