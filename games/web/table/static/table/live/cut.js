/** The player's cut of the pack, kept with the server's commitment so that the deal can be checked later. */

/** @typedef {{commitment: string, cut: string, seat: number | null}} Kept */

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

/** @param {string} id @param {Kept} kept */
function keep(id, kept) {
  try {
    localStorage.setItem(keyFor(id), JSON.stringify(kept));
  } catch {
    // With storage blocked or full, the match is still played; only the later check is lost.
  }
}

/** @param {{id: string, commitment: string}} match @returns {string} */
export function cutFor({ id, commitment }) {
  // The first cut stands on the server, so a second tab or a reload must not replace it here.
  const kept = keptFor(id);
  if (kept) return kept.cut;
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const cut = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  keep(id, { commitment, cut, seat: null });
  return cut;
}

/**
 * For a match that has been dealt: until then a seat can change.
 * @param {{id: string, seat: number | null}} match
 */
export function keepSeat({ id, seat }) {
  const kept = keptFor(id);
  if (kept?.seat === null) keep(id, { ...kept, seat });
}
