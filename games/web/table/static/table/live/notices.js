/** The lines that drop from the match bar. Bad news of the connection stays; the rest fade by themselves. */

import { byId } from "../dom.js";

const ERROR_MS = 10_000;
const GOOD_NEWS_MS = 3_000;

const connection = byId("connection");
let connectionTimer = 0;
let errorTimer = 0;

/** @param {string} message Empty to clear. */
export function showError(message) {
  clearTimeout(errorTimer);
  byId("error").textContent = message;
  if (message) errorTimer = window.setTimeout(() => showError(""), ERROR_MS);
}

/** Stays until the next try. @param {string} reason */
export function showRefused(reason) {
  showError("");
  connection.className = "";
  connection.replaceChildren();
  byId("refused-reason").textContent = reason;
  byId("refused").hidden = false;
}

export function showLost() {
  clearTimeout(connectionTimer);
  byId("refused").hidden = true;
  connection.className = "lost";
  const text = gettext("Connection lost. Reconnecting…");
  // A screen reader would say it again at every failed try.
  if (connection.textContent !== text) connection.textContent = text;
}

/** Says nothing unless a loss was shown. */
export function showConnected() {
  byId("refused").hidden = true;
  if (connection.className !== "lost") return;
  connection.className = "restored";
  connection.textContent = gettext("Connected again.");
  connectionTimer = window.setTimeout(() => connection.replaceChildren(), GOOD_NEWS_MS);
}
