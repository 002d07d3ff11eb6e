/** Shows, over any page, what calls its user to a table. */

import { poll } from "../js/poll.js";

const tray = /** @type {HTMLFormElement} */ (document.getElementById("calls"));
const list = /** @type {HTMLElement} */ (tray.querySelector("[aria-live]"));
let shown = "";

/** Only once for each address, or nobody could leave it. @param {string} url */
function follow(url) {
  const key = `tapete:followed:${url}`;
  try {
    if (sessionStorage.getItem(key)) return;
    sessionStorage.setItem(key, "yes");
    location.assign(url);
  } catch {
    // With storage blocked, the call's link still leads there.
  }
}

poll(`${tray.dataset.url}?${new URLSearchParams({ at: location.pathname })}`, {
  seconds: 4,
  /** @param {{html: string, go: string | null}} answer */
  onAnswer({ html, go }) {
    if (html !== shown) list.innerHTML = shown = html;
    if (go) follow(go);
  },
});

// Saying no must not take anyone from their page, least of all from a table.
tray.addEventListener("submit", async (event) => {
  const button = event.submitter;
  if (!(button instanceof HTMLButtonElement && "stays" in button.dataset)) return;
  event.preventDefault();
  button.closest(".call")?.remove();
  try {
    await fetch(button.formAction, { method: "POST", body: new FormData(tray), redirect: "manual" });
  } catch {
    shown = ""; // so that the call comes back
  }
});
