/** Whatever scrolls sideways opens on its current part: a round, a column of the bracket. */

for (const scroller of document.querySelectorAll("[data-scrolls]")) {
  const here = scroller.querySelector("[data-here]");
  if (!(here instanceof HTMLElement)) continue;
  const hidden = here.offsetLeft + here.offsetWidth > scroller.clientWidth - 24;
  if (hidden) scroller.scrollLeft = here.offsetLeft - (scroller.clientWidth - here.offsetWidth) / 2;
}
