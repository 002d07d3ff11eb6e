/** A page that waits for a table or an answer. Its asking is also how the site knows that it is open. */

import { poll } from "../js/poll.js";

/** @param {HTMLFormElement} form */
function wait(form) {
  const { news = "", away } = form.dataset;
  const progress = form.querySelector("[data-progress]");
  const offline = /** @type {HTMLElement} */ (form.querySelector("[data-offline]"));
  let shown = "";
  let leaving = false;

  poll(news, {
    seconds: 1,
    form,
    whileHidden: true,
    onLost: () => {
      offline.hidden = leaving;
    },
    /** @param {{go?: string, html?: string}} answer */
    onAnswer({ go, html = "" }) {
      offline.hidden = true;
      if (leaving) return;
      if (go) {
        leaving = true;
        location.replace(go);
      } else if (progress && html !== shown) {
        const focused = document.activeElement?.id;
        progress.innerHTML = shown = html;
        if (focused) document.getElementById(focused)?.focus();
      }
    },
  });

  form.addEventListener("submit", () => {
    leaving = true;
  });
  addEventListener("pageshow", () => {
    leaving = false;
  });
  addEventListener("pagehide", () => {
    if (away && !leaving) navigator.sendBeacon(away, new FormData(form));
  });
}

/** @param {HTMLElement} timer */
function count(timer) {
  const start = Date.now() - 1000 * Number(timer.dataset.seconds);
  const show = () => {
    const seconds = Math.round((Date.now() - start) / 1000);
    timer.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  };
  show();
  setInterval(show, 1000);
}

const form = document.querySelector("form[data-news]");
if (form instanceof HTMLFormElement) wait(form);
const timer = document.querySelector("[data-seconds]");
if (timer instanceof HTMLElement) count(timer);
