/** Asks the site for something without leaving the page. */

import { byId } from "../dom.js";
import { showError } from "./notices.js";

const PATIENCE_MS = 15_000;

/**
 * @param {string} url
 * @param {Record<string, string>} [fields]
 * @returns {Promise<any>} The answer, or null once the player has been told why there is none.
 */
export async function post(url, fields = {}) {
  const body = new URLSearchParams(fields);
  const headers = { "X-CSRFToken": byId("match").dataset.csrf ?? "" };
  try {
    const response = await fetch(url, {
      method: "POST",
      headers,
      body,
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const answer = await response.json();
    showError(response.ok ? "" : answer.message);
    return response.ok ? answer : null;
  } catch {
    showError(gettext("That didn't get through. Try again, or reload the page."));
    return null;
  }
}
