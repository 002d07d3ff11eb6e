/** Turns off the choices that don't go with other fields', and moves a tick to one that does. */

const dependent = [...document.querySelectorAll("input")].filter((input) => input.dataset.dependsOn);
/** The names of the fields in which the user has picked something. */
const picked = new Set();

/** What is chosen in the fields that it depends on, or null if the form lacks one. @param {HTMLInputElement} input */
function situation({ form, dataset: { dependsOn = "" } }) {
  const chosen = new FormData(form ?? undefined);
  const values = dependsOn.split(" ").map((name) => chosen.get(name));
  return values.includes(null) ? null : values.join("/");
}

/** @param {boolean} suggest Whether to move the ticks that the user has left alone. */
function offerWhatFits(suggest) {
  for (const name of new Set(dependent.map((input) => input.name))) {
    const inputs = dependent.filter((input) => input.name === name);
    const now = inputs[0] ? situation(inputs[0]) : null;
    /** @param {string} [situations] */
    const holds = (situations = "") => now === null || situations.split(" ").includes(now);
    for (const input of inputs) input.disabled = !holds(input.dataset.goesWith);
    const fitting = inputs.filter((input) => !input.disabled);
    const usual = fitting.find((input) => input.dataset.usualWith && holds(input.dataset.usualWith));
    const current = fitting.find((input) => input.checked);
    const best = suggest && !picked.has(name) ? (usual ?? current) : (current ?? usual);
    const tick = best ?? fitting.pop();
    if (tick) tick.checked = true;
  }
}

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  picked.add(target.name);
  offerWhatFits(target.name === "pace");
});
window.addEventListener("pageshow", () => offerWhatFits(false)); // "Back" restores the ticks with no change
offerWhatFits(false);
