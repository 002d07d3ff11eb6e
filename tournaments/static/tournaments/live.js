/** News replaces a page's content, and leaves what its reader scrolled, opened, typed or looked for. */

const live = /** @type {HTMLElement} */ (document.getElementById("live"));
const finder = /** @type {HTMLInputElement | null} */ (document.getElementById("finder"));
const TYPED = "input[id]:not([type=hidden], [readonly])";

/** @type {(() => void)[]} */
let restorers = [];

/**
 * Notes a property of each element that matches, to give it to the one that takes its place.
 * @param {string} selector
 * @param {string} property
 */
function keep(selector, property) {
  document.querySelectorAll(selector).forEach((element, index) => {
    const value = Reflect.get(element, property);
    restorers.push(() => {
      const heir = document.getElementById(element.id) ?? document.querySelectorAll(selector)[index];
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
  for (const item of live.querySelectorAll("[data-findable]")) {
    const names = [...item.querySelectorAll("[data-name]")].map((name) => folded(name.textContent ?? ""));
    item.toggleAttribute("hidden", !names.some((name) => name.includes(wanted)));
  }
}

document.addEventListener("htmx:beforeRequest", (event) => {
  const polling = event.target instanceof Element && event.target.id === "poller";
  const typing = live.querySelector(`${TYPED}:focus`);
  if (polling && (document.hidden || !navigator.onLine || typing)) event.preventDefault();
});

live.addEventListener("htmx:beforeSwap", () => {
  restorers = [];
  keep("[data-scrolls]", "scrollLeft");
  keep("#live details", "open");
  keep(`#live ${TYPED}`, "value");
});

live.addEventListener("htmx:afterSwap", () => {
  for (const restore of restorers) restore();
  find();
});

finder?.addEventListener("input", find);
