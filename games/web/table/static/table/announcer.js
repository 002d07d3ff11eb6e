/** Tells a screen reader what happens at the table. */

import { html } from "./dom.js";

const LINES_KEPT = 12;

/** The region lies beside the table, so that no redrawing is read out. @param {HTMLElement} root */
export function announcerFor(root) {
  const region = html("div", { class: "visually-hidden announcements", role: "log", "aria-live": "polite" });
  root.after(region);
  return (/** @type {string} */ text) => {
    region.append(html("p", {}, text));
    if (region.childElementCount > LINES_KEPT) region.firstElementChild?.remove();
  };
}
