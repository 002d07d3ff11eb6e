/** What this device remembers of the chat: who is muted, and how far each table has been read. */

const MUTED = "tapete:muted";
const READ = `tapete:read:${location.pathname}`;

/** With storage blocked or full, a choice lasts as long as the page. @type {Map<string, string>} */
const unsaved = new Map();

/** @param {() => Storage} storage @param {string} key */
function recall(storage, key) {
  try {
    return unsaved.get(key) ?? storage().getItem(key) ?? "";
  } catch {
    return "";
  }
}

/** @param {() => Storage} storage @param {string} key @param {string} value */
function keep(storage, key, value) {
  try {
    storage().setItem(key, value);
  } catch {
    unsaved.set(key, value);
  }
}

/** @param {() => Storage} storage @param {string} key */
const recallSet = (storage, key) => new Set(recall(storage, key).split(" ").filter(Boolean));

/** @param {number | "everyone"} who */
export const isMuted = (who) => recallSet(() => localStorage, MUTED).has(String(who));

/** @param {number | "everyone"} who */
export function toggleMuted(who) {
  const muted = recallSet(() => localStorage, MUTED);
  if (!muted.delete(String(who))) muted.add(String(who));
  keep(() => localStorage, MUTED, [...muted].join(" "));
}

/** Ids rather than a high mark, since the spectators' lines arrive late. @param {{id: number}[]} lines */
export const markRead = (lines) => keep(() => sessionStorage, READ, lines.map(({ id }) => id).join(" "));

/** @param {{id: number}[]} lines */
export function countUnread(lines) {
  const read = recallSet(() => sessionStorage, READ);
  return lines.filter(({ id }) => !read.has(String(id))).length;
}
