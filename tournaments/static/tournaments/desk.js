/** Finds a table or an entrant as the organiser types, and keeps the desk still under their finger. */

const STILL_MS = 2500;

const search = /** @type {HTMLInputElement | null} */ (document.querySelector("#desk-search"));
let touchedAt = -STILL_MS;

/** @param {string} text */
function fold(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

function rows() {
  return [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-names]"))];
}

/** A number is a table's, if one has it. Anything else is looked for in the names. */
function filter() {
  if (!search) return;
  const typed = fold(search.value).trim();
  const all = rows();
  const numbered = all.some((row) => row.dataset.number === typed);
  for (const row of all) {
    const names = fold(row.dataset.names ?? "");
    const found = numbered
      ? row.dataset.number === typed
      : typed.split(/\s+/).every((word) => names.includes(word));
    row.hidden = !found;
  }
  document.querySelector("#desk-no-match")?.toggleAttribute(
    "hidden",
    all.some((row) => !row.hidden),
  );
}

search?.addEventListener("input", filter);
search?.addEventListener("keydown", (event) => {
  const found = rows().filter((row) => !row.hidden);
  if (event.key === "Enter" && found.length === 1) found[0].querySelector("a")?.click();
});
addEventListener("pageshow", filter);

for (const touch of ["pointerdown", "scroll", "input"]) {
  addEventListener(touch, () => {
    touchedAt = performance.now();
  });
}
document.addEventListener("feed:swapping", (event) => {
  if (performance.now() - touchedAt < STILL_MS) event.preventDefault();
});
document.addEventListener("feed:swapped", filter);

document.querySelector("[data-print]")?.addEventListener("click", () => print());
