/** Shows, over any page, the notices that someone is waiting for its user at a table. */

import { poll } from "../js/poll.js";

const tray = /** @type {HTMLFormElement} */ (document.getElementById("notice-tray"));
const list = /** @type {HTMLElement} */ (tray.querySelector("[aria-live]"));
const bell = /** @type {HTMLElement} */ (document.getElementById("notice-bell"));
const CLOSED = "tapete:closed-notices";
let shown = "";

const notices = () => [...list.querySelectorAll("div")].filter((notice) => notice.dataset.notice);

/** A notice that was closed stays so on this tab's other pages, for as long as it lasts. */
function hideClosed() {
  try {
    const closed = sessionStorage.getItem(CLOSED)?.split(" ") ?? [];
    for (const notice of notices()) notice.hidden ||= closed.includes(notice.dataset.notice ?? "");
    const still = notices().filter((notice) => notice.hidden);
    sessionStorage.setItem(CLOSED, still.map((notice) => notice.dataset.notice).join(" "));
  } catch {
    // With storage blocked, it stays closed on this page.
  }
  bell.hidden = !bell.closest("#match-tools") || notices().every((notice) => notice.hidden);
  if (bell.hidden) bell.setAttribute("aria-expanded", "false");
}

/** Only once for each address, or nobody could leave it. @param {string} url */
function follow(url) {
  const key = `tapete:followed:${url}`;
  try {
    if (sessionStorage.getItem(key)) return;
    sessionStorage.setItem(key, "yes");
    location.assign(url);
  } catch {
    // With storage blocked, the notice's link still leads there.
  }
}

poll(`${tray.dataset.url}?${new URLSearchParams({ at: location.pathname })}`, {
  seconds: 4,
  /** @param {{html: string, go: string | null}} answer */
  onAnswer({ html, go }) {
    if (html !== shown) list.innerHTML = shown = html;
    hideClosed();
    if (go) follow(go);
  },
});

document.getElementById("match-tools")?.prepend(bell);
bell.onclick = () =>
  bell.setAttribute("aria-expanded", String(bell.getAttribute("aria-expanded") !== "true"));

tray.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement && "close" in target.dataset)) return;
  target.closest(".tray-notice")?.setAttribute("hidden", "");
  hideClosed();
});

// Saying no must not take anyone from their page, least of all from a table.
tray.addEventListener("submit", async (event) => {
  const button = event.submitter;
  if (!(button instanceof HTMLButtonElement && "stays" in button.dataset)) return;
  event.preventDefault();
  button.closest(".tray-notice")?.remove();
  hideClosed();
  try {
    await fetch(button.formAction, { method: "POST", body: new FormData(tray), redirect: "manual" });
  } catch {
    shown = ""; // so that the notice comes back
  }
});
