/** Shows only the terms that go with those chosen, and previews a league's dates. */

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
  for (const summary of form.querySelectorAll("[data-chosen]")) {
    const label = form.querySelector(`[name="${summary.getAttribute("data-chosen")}"]:checked + span`);
    summary.textContent = label?.firstChild?.textContent ?? "";
  }
}

const TYPING_PAUSE_MS = 600;

/**
 * Asks the server for the dates whenever a field that they depend on changes.
 * @param {HTMLFormElement} form
 * @param {HTMLElement} preview
 */
function previewDates(form, preview) {
  const query = () => {
    const chosen = new FormData(form);
    const names = preview.dataset.fields?.split(" ") ?? [];
    return `${new URLSearchParams(names.map((name) => [name, `${chosen.get(name) ?? ""}`]))}`;
  };
  let shown = query();
  let timer = 0;
  async function refresh() {
    const asked = query();
    if (asked === shown) return;
    const answer = await fetch(`${preview.dataset.dates}?${asked}`, { redirect: "error" }).catch(() => null);
    const html = answer?.ok ? await answer.text() : "";
    if (asked !== query()) return;
    preview.innerHTML = html;
    shown = html && asked;
  }
  form.addEventListener("input", ({ target }) => {
    clearTimeout(timer);
    timer = window.setTimeout(refresh, target instanceof HTMLTextAreaElement ? TYPING_PAUSE_MS : 0);
  });
  addEventListener("pageshow", refresh);
}

const terms = document.querySelector("form[data-terms]");
if (terms instanceof HTMLFormElement) {
  terms.addEventListener("change", () => showWhatApplies(terms));
  addEventListener("pageshow", () => showWhatApplies(terms));
  const dates = terms.querySelector("[data-dates]");
  if (dates instanceof HTMLElement) previewDates(terms, dates);
}
