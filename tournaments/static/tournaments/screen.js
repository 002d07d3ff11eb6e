/** Sizes the big screen's cards to fill it, deals them into pages, and turns the pages. */

/** @typedef {{slide: HTMLElement, cards: HTMLElement[], name: string}} Page */

const PAGE_SECONDS = 10;
/** The first slide says where to sit, or who won, so it comes back after this many other pages. */
const PAGES_AWAY = 4;
/** Sizes of type, in the screen's own, from the largest down. */
const SIZES = [3, 2.6, 2.3, 2, 1.8, 1.6, 1.45, 1.3, 1.2, 1.1, 1];
/** Only for a card that would otherwise be cut off. */
const SMALLER_SIZES = [0.9, 0.8, 0.7, 0.6, 0.5, 0.4];

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const hold = byId("screen-hold");
/** The projector's computer may have the wrong time. */
const serverAhead = Date.parse(byId("screen").dataset.now ?? "") - Date.now();
/** @type {Page[]} */
let pages = [];
/** The pages in the order in which they are shown. @type {Page[]} */
let cycle = [];
let shown = 0;
let turnTimer = 0;

/** @param {HTMLElement} list @param {HTMLElement[]} cards @param {number} size */
function measure(list, cards, size) {
  list.style.fontSize = `${size}em`;
  const style = getComputedStyle(list);
  const [em, gap] = [style.fontSize, style.rowGap].map(Number.parseFloat);
  const across = Math.floor(list.clientWidth / (em * Number(list.dataset.width)));
  const columns = Math.max(1, Math.min(across, cards.length));
  list.style.setProperty("--columns", String(columns));
  const tallest = Math.max(...cards.map((card) => card.offsetHeight));
  const rows = Math.floor((list.clientHeight + gap) / (tallest + 1 + gap));
  const isCramped = across === 0 && size > 1;
  return { size, columns, rows, count: isCramped ? Infinity : Math.ceil(cards.length / (columns * rows)) };
}

/** Takes the fewest pages that can be read from afar, and then the largest type. @param {HTMLElement} slide */
function paginate(slide) {
  const list = /** @type {HTMLElement} */ (slide.querySelector(".cards"));
  const cards = /** @type {HTMLElement[]} */ ([...list.children]);
  if (cards.length === 0) return [{ slide, cards, name: slide.id }];
  for (const card of cards) card.hidden = false;
  list.classList.remove("dealt");
  let best = SIZES.map((size) => measure(list, cards, size)).reduce((a, b) => (b.count < a.count ? b : a));
  for (const size of SMALLER_SIZES) if (best.count === Infinity) best = measure(list, cards, size);

  const each = Math.ceil(cards.length / Math.min(best.count, cards.length));
  const rows = Math.ceil(each / best.columns);
  const columns = Math.ceil(each / rows);
  list.style.fontSize = `${best.size}em`;
  list.style.setProperty("--columns", String(columns));
  list.style.setProperty("--rows", String(rows));
  list.classList.add("dealt");
  const full = rows * columns;
  return Array.from({ length: Math.ceil(cards.length / full) }, (_, index) => ({
    slide,
    cards: cards.slice(index * full, (index + 1) * full),
    name: `${slide.id} ${index}`,
  }));
}

/** Stays on the page that was showing, if there still is such a page. */
function arrange() {
  tick();
  const before = cycle[shown];
  const [first = [], ...others] = [...document.querySelectorAll("section")].map(paginate);
  const rest = others.flat();
  pages = [...first, ...rest];
  cycle = [
    ...first,
    ...rest.flatMap((page, at) => (at > 0 && at % PAGES_AWAY === 0 ? [...first, page] : page)),
  ];
  if (before && cycle[shown]?.name !== before.name) {
    const same = cycle.findIndex(({ name }) => name === before.name);
    const near = cycle.findLastIndex(({ slide }) => slide.id === before.slide.id);
    shown = Math.max(0, same >= 0 ? same : near);
  }
  show();
}

function show() {
  const page = cycle[shown];
  for (const each of pages) {
    each.slide.classList.toggle("waiting", each.slide !== page.slide);
    for (const card of each.cards) card.hidden = each !== page;
  }
  byId("screen-page").textContent = pages.length > 1 ? `${pages.indexOf(page) + 1} / ${pages.length}` : "";
}

function turn() {
  shown = (shown + 1) % Math.max(1, cycle.length);
  show();
}

function tick() {
  const clock = document.getElementById("screen-clock");
  if (!clock) return;
  const left = Date.parse(clock.getAttribute("datetime") ?? "") - Date.now() - serverAhead;
  const seconds = Math.max(0, Math.ceil(left / 1000));
  clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

const isHeld = () => hold.getAttribute("aria-pressed") === "true";

function keepTurning() {
  clearInterval(turnTimer);
  turnTimer = window.setInterval(() => isHeld() || turn(), 1000 * PAGE_SECONDS);
}

hold.addEventListener("click", () => hold.setAttribute("aria-pressed", String(!isHeld())));
byId("screen-next").addEventListener("click", () => {
  turn();
  keepTurning();
});
byId("screen-full").hidden = !document.fullscreenEnabled;
byId("screen-full").addEventListener("click", () => document.documentElement.requestFullscreen());
byId("live").addEventListener("feed:swapped", arrange);
addEventListener("resize", arrange);
setInterval(tick, 1000);
keepTurning();
arrange();
