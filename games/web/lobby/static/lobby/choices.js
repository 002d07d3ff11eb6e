/** Turns off the choices that don't go with another field's, and moves a tick to the nearest that does. */

const dependent = [...document.querySelectorAll("input")].filter((input) => input.dataset.dependsOn);

function offerWhatFits() {
  for (const input of dependent) {
    const { dependsOn = "", goesWith = "" } = input.dataset;
    const chosen = new FormData(input.form ?? undefined).get(dependsOn);
    input.disabled = chosen !== null && !goesWith.split(" ").includes(String(chosen));
  }
  for (const { name } of dependent.filter((input) => input.checked && input.disabled)) {
    const nearest = dependent.filter((input) => input.name === name && !input.disabled).pop();
    if (nearest) nearest.checked = true;
  }
}

document.addEventListener("change", offerWhatFits);
window.addEventListener("pageshow", offerWhatFits); // "Back" restores the ticks with no change
offerWhatFits();
