/** Puts values into translated sentences. */

/** @param {string} sentence @param {Record<string, string | number>} values */
export const fill = (sentence, values) => interpolate(sentence, values, true);

/** "Ana, Luis and Eva" @param {string[]} items */
export const listed = (items) => new Intl.ListFormat(document.documentElement.lang).format(items);

/** @param {number} count */
export const cardCount = (count) => fill(ngettext("%(count)s card", "%(count)s cards", count), { count });
