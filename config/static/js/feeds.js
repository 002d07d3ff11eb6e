/**
 * Keeps each element with `data-feed` up to date, and says when it can't.
 * Around each swap the element fires `feed:swapping` and `feed:swapped`, and at its end `feed:ended`.
 * To cancel `feed:swapping` puts the swap off for a moment. A `data-go` in a feed leads to its address,
 * and a `data-badge` is the number for the installed app's icon.
 */

import { Socket } from "./socket.js";

/** @typedef {{feed: string, digest?: string, html?: string, patch?: Patch, ended?: boolean}} News */
/** @typedef {(string | [start: number, count: number])[]} Patch New lines, and runs of the last ones. */

/** Slower than a table's, which go first when a restart brings everybody back. */
const TIMING = { ping: 55_000, ifQuiet: true, answer: 20_000, firstRetry: 2_000, maxRetry: 15_000 };
/** A shorter loss is not worth a word. */
const STALE_AFTER_MS = 3_000;
const HELD_FOR_MS = 300;
const HIDDEN_FOR_MS = 60_000;
const TYPED = "textarea, select, input:not([type=checkbox], [type=radio], [type=submit], [readonly])";

const stale = /** @type {HTMLElement} */ (document.getElementById("stale"));
const feeds = [...document.querySelectorAll("div")].filter((element) => element.dataset.feed);
/** News that waits, so that nothing changes under a finger or a caret. @type {Map<HTMLElement, News>} */
const held = new Map();
/** The lines last received of each feed. @type {Map<string, string[]>} */
const received = new Map();
let heldTimer = 0;
/** @type {Node | null} */
let pressed = null;
let staleTimer = 0;
let ended = false;
let submitting = false;

/** The query string that asks a socket for this page's feeds, and tells it which page it is and what it shows. */
export function feedQuery() {
  if (feeds.length === 0) return "";
  const zone = stale.dataset.zone || Intl.DateTimeFormat().resolvedOptions().timeZone;
  const query = new URLSearchParams({ language: document.documentElement.lang, zone, at: location.pathname });
  if (document.hidden) query.set("hidden", "1");
  for (const { dataset } of feeds)
    query.append("feed", [dataset.feed, dataset.digest].filter(Boolean).join("@"));
  return `?${query}`;
}

/** @param {News} news */
export function receiveFeed(news) {
  const last = received.get(news.feed) ?? [];
  const lines = news.patch?.flatMap((step) =>
    Array.isArray(step) ? last.slice(step[0], step[0] + step[1]) : step,
  );
  const html = lines?.join("\n") ?? news.html;
  if (html !== undefined) received.set(news.feed, html.split("\n"));
  for (const element of feeds.filter(({ dataset }) => dataset.feed === news.feed)) {
    held.delete(element);
    if (news.ended) element.dispatchEvent(new Event("feed:ended", { bubbles: true }));
    else if (html !== undefined) held.set(element, { ...news, html });
  }
  swapHeld();
}

function swapHeld() {
  for (const [element, news] of held) {
    if (element.contains(pressed) || element.querySelector(`:is(${TYPED}):focus`)) continue;
    if (!element.dispatchEvent(new Event("feed:swapping", { bubbles: true, cancelable: true }))) continue;
    held.delete(element);
    swap(element, news);
  }
  clearTimeout(heldTimer);
  if (held.size > 0) heldTimer = window.setTimeout(swapHeld, HELD_FOR_MS);
}

/** @param {HTMLElement} element @param {News} news */
function swap(element, { html = "", digest }) {
  const focused = element.querySelector("[id]:focus")?.id;
  const unfolded = [...element.querySelectorAll("details[id][open]")].map(({ id }) => id);
  element.innerHTML = html;
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  element.dataset.digest = digest;
  for (const field of element.querySelectorAll("[name=csrfmiddlewaretoken]")) {
    field.setAttribute("value", stale.dataset.token ?? "");
  }
  element.dispatchEvent(new Event("feed:swapped", { bubbles: true }));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  showBadge(element);
  lead(element);
}

/** @param {Element} within */
function showBadge(within) {
  const count = within.querySelector("[data-badge]")?.getAttribute("data-badge");
  // A browser may refuse, if the app is not installed or may not notify.
  if (count) navigator.setAppBadge?.(Number(count)).catch(() => {});
}

/** @param {HTMLElement} element */
function lead(element) {
  const url = element.querySelector("[data-go]")?.getAttribute("data-go");
  // A form that is on its way leads somewhere itself.
  if (!url || submitting) return;
  element.dispatchEvent(new Event("feed:leaving", { bubbles: true }));
  location.replace(url);
}

/** @param {"lost" | "ended" | null} trouble */
function say(trouble) {
  clearTimeout(staleTimer);
  staleTimer = 0;
  for (const line of stale.querySelectorAll("p")) line.hidden = line.dataset.when !== trouble;
}

/** A page with `data-ping` is waiting for something: it says so every so many seconds, even out of sight. */
function connect() {
  const seconds = Number(document.querySelector("[data-ping]")?.getAttribute("data-ping"));
  const socket = new Socket(
    () => {
      ended = false;
      return `/ws/page/${feedQuery()}`;
    },
    {
      onMessage(message) {
        if (message.type !== "feed") return;
        ended ||= Boolean(message.ended);
        say(ended ? "ended" : null);
        receiveFeed(message);
      },
      onLost() {
        staleTimer ||= window.setTimeout(() => say("lost"), STALE_AFTER_MS);
      },
      onRefused(reason) {
        stale.querySelector("span")?.replaceChildren(reason);
        say("ended");
      },
    },
    seconds ? { ping: 1000 * seconds } : TIMING,
  );

  let restTimer = 0;
  const followSight = () => {
    clearTimeout(restTimer);
    if (document.hidden && !seconds) restTimer = window.setTimeout(() => socket.close(), HIDDEN_FOR_MS);
  };
  followSight();
  document.addEventListener("visibilitychange", followSight);
  // With an open socket, a page could not be kept for "Back".
  addEventListener("pagehide", () => socket.close());
  addEventListener("pageshow", ({ persisted }) => persisted && socket.wake());
}

addEventListener("submit", ({ defaultPrevented }) => {
  submitting ||= !defaultPrevented;
});
addEventListener("pageshow", () => {
  submitting = false;
});
addEventListener("pointerdown", ({ target }) => {
  pressed = /** @type {Node} */ (target);
});
for (const release of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
  addEventListener(release, () => {
    pressed = null;
  });
}

if (feeds.length > 0) {
  document.body.append(stale);
  showBadge(document.body);
  feeds.forEach(lead);
  // A table's page brings the feeds on its own socket.
  if (!document.querySelector("[data-socket]")) connect();
}
