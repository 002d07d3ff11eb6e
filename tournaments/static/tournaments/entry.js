/** Shows only the terms that go with those chosen, and passes on a tournament's link. */

/**
 * In document order, so that a choice that had to change counts for the fields after it.
 * @param {HTMLFormElement} form
 */
function showWhatApplies(form) {
  for (const part of form.querySelectorAll("[data-when]")) {
    if (!(part instanceof HTMLElement)) continue;
    const chosen = new FormData(form);
    /** @type {Record<string, string[]>} */
    const condition = JSON.parse(part.dataset.when ?? "{}");
    part.hidden = !Object.entries(condition).every(([name, values]) =>
      values.includes(`${chosen.get(name)}`),
    );
    if (part.matches("fieldset:not([hidden]) .chip[hidden]") && part.querySelector(":checked")) {
      const first = part.parentElement?.querySelector("input");
      if (first) first.checked = true;
    }
  }
}

/** @param {HTMLElement} button */
async function share(button) {
  const link = /** @type {HTMLInputElement} */ (document.getElementById(button.dataset.share ?? ""));
  // On plain HTTP there is neither sharing nor a clipboard, and the link is left selected.
  link.select();
  try {
    if (navigator.share) return await navigator.share({ url: link.value });
    await navigator.clipboard.writeText(link.value);
    button.textContent = button.dataset.copied ?? "";
  } catch {
    link.focus();
  }
}

const terms = document.querySelector("form[data-terms]");
if (terms instanceof HTMLFormElement) {
  terms.addEventListener("change", () => showWhatApplies(terms));
  addEventListener("pageshow", () => showWhatApplies(terms));
}

document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.share) share(target);
});
