/** Tells the site this browser's time zone, in which it shows times until the account chooses one. */

// A block, because this is a classic script and its names would be global.
{
  const A_YEAR = 365 * 24 * 3600;
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP
  if (timeZone) document.cookie = `time_zone=${timeZone}; path=/; max-age=${A_YEAR}; samesite=lax`;
}
