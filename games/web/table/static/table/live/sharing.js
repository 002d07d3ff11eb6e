/** Passes on the link that brings others to the table. */

import { byId } from "../dom.js";

export function setUpSharing() {
  const link = document.getElementById("share-link");
  if (!(link instanceof HTMLInputElement)) return;
  link.onfocus = () => link.select();
  byId("copy-link").onclick = () => copy(link);
  byId("share").hidden = !navigator.share;
  byId("copy-link").classList.toggle("primary", !navigator.share);
  byId("share").onclick = () =>
    navigator
      .share({ text: gettext("Come and play cards with me."), url: link.value })
      .catch((error) => (error.name === "AbortError" ? undefined : copy(link)));
}

/** @param {HTMLInputElement} link */
export async function copy(link) {
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    byId("share-status").textContent = gettext("Link copied.");
  } catch {
    // There is no clipboard on plain HTTP, as on a club's own network.
    byId("share-status").textContent = gettext("The link is selected: copy it from the box.");
  }
}
