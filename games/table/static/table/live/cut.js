/** The player's cut of the pack, kept with the server's commitment so that the deal can be checked later. */

/** @typedef {{commitment: string, cut: string}} Kept */

/** @param {string} id */
const keyFor = (id) => `tapete:deal:${id}`;

/** @param {string} id The match's. @returns {Kept | null} */
export function keptFor(id) {
  try {
    const kept = JSON.parse(localStorage.getItem(keyFor(id)) ?? "null");
    return kept?.cut ? kept : null;
  } catch {
    return null;
  }
}

/** @param {{id: string, commitment: string}} match @returns {string} */
export function cutFor({ id, commitment }) {
  // The first cut stands on the server, so a second tab or a reload must not replace it here.
  const kept = keptFor(id);
  if (kept) return kept.cut;
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const cut = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    localStorage.setItem(keyFor(id), JSON.stringify({ commitment, cut }));
  } catch {
    // With storage blocked or full, the match is still played; only the later check is lost.
  }
  return cut;
}
