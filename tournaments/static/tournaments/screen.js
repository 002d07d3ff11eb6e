/** Turns the big screen's pages. The browser flows each list into columns, and a page is a screenful of them. */

const PAGE_SECONDS = 10;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const hold = byId("screen-hold");
let shown = 0;

function show() {
  const slides = [...document.querySelectorAll(".slide")];
  const pages = slides.flatMap((slide) => {
    const list = /** @type {HTMLElement} */ (slide.querySelector(".slide-pages"));
    list.style.translate = "";
    const step = list.clientWidth + (Number.parseFloat(getComputedStyle(list).columnGap) || 0);
    const count = Math.max(1, Math.ceil(list.scrollWidth / step));
    return Array.from({ length: count }, (_, index) => ({ slide, list, left: index * step }));
  });
  shown %= pages.length;
  const page = pages[shown];
  for (const slide of slides) slide.classList.toggle("waiting", slide !== page.slide);
  page.list.style.translate = `${-page.left}px`;
  byId("screen-page").textContent = `${shown + 1} / ${pages.length}`;
}

function turn() {
  shown += 1;
  show();
}

const isHeld = () => hold.getAttribute("aria-pressed") === "true";

setInterval(() => isHeld() || turn(), 1000 * PAGE_SECONDS);
hold.addEventListener("click", () => hold.setAttribute("aria-pressed", String(!isHeld())));
byId("screen-next").addEventListener("click", turn);
byId("screen-full").hidden = !document.fullscreenEnabled;
byId("screen-full").addEventListener("click", () => document.documentElement.requestFullscreen());
byId("live").addEventListener("feed:swapped", show);
addEventListener("resize", show);
show();
