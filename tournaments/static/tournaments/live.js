/** News replaces a part of the page, and leaves what its reader scrolled, opened, typed or looked for. */

const finder = /** @type {HTMLInputElement | null} */ (document.getElementById("finder"));
const TYPED = "input[id]:not([type=hidden], [readonly])";

/** @type {(() => void)[]} */
let restorers = [];

/**
 * Notes a property of each element that matches, to give it to the one that takes its place.
 * @param {Element} feed
 * @param {string} selector
 * @param {string} property
 */
function keep(feed, selector, property) {
  feed.querySelectorAll(selector).forEach((element, index) => {
    const value = Reflect.get(element, property);
    restorers.push(() => {
      const heir = document.getElementById(element.id) ?? feed.querySelectorAll(selector)[index];
      if (heir?.id === element.id) Reflect.set(heir, property, value);
    });
  });
}

/** @param {string} text */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
}

function find() {
  if (!finder) return;
  const wanted = folded(finder.value);
  for (const item of document.querySelectorAll("[data-findable]")) {
    const names = [...item.querySelectorAll("[data-name]")].map((name) => folded(name.textContent ?? ""));
    item.toggleAttribute("hidden", !names.some((name) => name.includes(wanted)));
  }
}

/** All get the same rows, so the viewer's own are marked here. */
function markOwn() {
  const own = document.getElementById("live")?.dataset.own;
  if (!own) return;
  for (const row of document.querySelectorAll(`[data-entrants~="${own}"]`)) row.classList.add("own");
}

document.addEventListener("feed:swapping", ({ target }) => {
  const feed = /** @type {Element} */ (target);
  restorers = [];
  keep(feed, "[data-scrolls]", "scrollLeft");
  keep(feed, "details", "open");
  keep(feed, TYPED, "value");
});

document.addEventListener("feed:swapped", () => {
  for (const restore of restorers) restore();
  markOwn();
  if (finder?.value) find();
});

finder?.addEventListener("input", find);
markOwn();
