/** What the player has chosen on this device. The table reads each as a data attribute of <html>. */

/** @typedef {keyof typeof CHOICES} Preference */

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
