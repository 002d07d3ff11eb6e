/** Shows, over any page, the notices that someone is waiting for its user at a table. */

const tray = /** @type {HTMLFormElement} */ (document.getElementById("notice-tray"));
const list = /** @type {HTMLElement} */ (tray.querySelector("[aria-live]"));
const bell = /** @type {HTMLElement} */ (document.getElementById("notice-bell"));
const table = document.getElementById("match");
const CLOSED = "tapete:closed-notices";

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

/** Nobody is taken from a live match that they are playing, and a tab that is out of sight stays put. */
function answerCall() {
  const url = notices().find((notice) => "atOnce" in notice.dataset)?.dataset.notice;
  if (url && !document.hidden && table?.dataset.playing !== "live") follow(url);
}

function show() {
  for (const notice of notices()) if (notice.dataset.notice === location.pathname) notice.remove();
  hideClosed();
  answerCall();
}

document.getElementById("match-tools")?.prepend(bell);
list.addEventListener("feed:swapped", show);
list.addEventListener("feed:ended", () => {
  list.replaceChildren();
  list.dataset.digest = "";
  show();
});
if (list.dataset.digest) show();
document.addEventListener("visibilitychange", answerCall);
if (table) new MutationObserver(answerCall).observe(table, { attributeFilter: ["data-playing"] });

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
  const notice = /** @type {HTMLElement} */ (button.closest(".tray-notice"));
  const { digest } = list.dataset;
  notice.remove();
  hideClosed();
  const posting = fetch(button.formAction, { method: "POST", body: new FormData(tray), redirect: "manual" });
  const response = await posting.catch(() => null);
  const told = response && response.status < 400;
  if (!told && list.dataset.digest === digest) {
    list.append(notice);
    hideClosed();
  }
});
