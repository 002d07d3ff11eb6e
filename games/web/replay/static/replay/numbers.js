/** A review's figures, as the page's language writes them. */

const { lang } = document.documentElement;

export const percent = new Intl.NumberFormat(lang, { style: "percent" }).format;

export const tenths = new Intl.NumberFormat(lang, { minimumFractionDigits: 1, maximumFractionDigits: 1 })
  .format;
