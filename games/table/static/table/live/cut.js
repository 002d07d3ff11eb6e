/** The player's cut of the pack, kept with the server's commitment so that the deal can be checked later. */

/** @param {{id: string, commitment: string}} match @returns {string} */
export function cutFor({ id, commitment }) {
  const key = `tapete:deal:${id}`;
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const cut = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    // The first cut stands on the server, so a second tab or a reload must not replace it here.
    const kept = JSON.parse(localStorage.getItem(key) ?? "null");
    if (kept?.cut) return kept.cut;
    localStorage.setItem(key, JSON.stringify({ commitment, cut }));
  } catch {
    // With storage blocked or full, the match is still played; only the later check is lost.
  }
  return cut;
}
