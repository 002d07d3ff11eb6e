/** What this device keeps: the player's preferences, their cut of each match's pack, and whom they mute. */

/** The table reads each as a data attribute of <html>. @typedef {keyof typeof CHOICES} Preference */

/** The first of each is the default, unless the device asks for less motion. */
const CHOICES = {
  pace: ["normal", "slow", "fast", "instant"],
  motion: ["full", "reduced"],
  sound: ["on", "off"],
};
const NAMES = /** @type {Preference[]} */ (Object.keys(CHOICES));

const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
const { dataset } = document.documentElement;

/** @param {Preference} name */
export const preferred = (name) => dataset[name];

/** @param {Preference} name @param {string} value */
export function prefer(name, value) {
  dataset[name] = value;
  try {
    localStorage.setItem(`tapete:${name}`, value);
  } catch {
    // With storage blocked or full, the choice lasts as long as the page.
  }
}

/** Apply what is remembered, now and whenever another tab or the device changes it. */
export function followPreferences() {
  const apply = () => {
    for (const name of NAMES) dataset[name] = remembered(name) ?? byDefault(name);
  };
  window.addEventListener("storage", apply);
  lessMotion.addEventListener("change", apply);
  apply();
}

/** @param {Preference} name */
function remembered(name) {
  try {
    return CHOICES[name].find((choice) => choice === localStorage.getItem(`tapete:${name}`));
  } catch {
    return undefined;
  }
}

/** @param {Preference} name */
const byDefault = (name) => (name === "motion" && lessMotion.matches ? "reduced" : CHOICES[name][0]);

/** A cut is kept with the server's commitment, so that the deal can be checked later. @typedef {{commitment: string, cut: string, seat: number | null}} Kept */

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
function store(storage, key, value) {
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
  store(() => localStorage, MUTED, [...muted].join(" "));
}

const NO_PUSH = "tapete:push-declined";

export const declinePush = () => store(() => localStorage, NO_PUSH, "yes");

export const hasDeclinedPush = () => recall(() => localStorage, NO_PUSH) !== "";

/** Ids rather than a high mark, since the spectators' lines arrive late. @param {number[]} ids */
export const keepRead = (ids) => store(() => sessionStorage, READ, ids.join(" "));

export const readInThisTab = () => recallSet(() => sessionStorage, READ);
