/** Asks the site for JSON again and again, one request at a time. */

const PATIENCE_MS = 10_000;

/**
 * @param {string} url
 * @param {object} how
 * @param {number} how.seconds The pause before each request.
 * @param {(answer: any) => void} how.onAnswer
 * @param {() => void} [how.onLost]
 * @param {HTMLFormElement} [how.form] Posted with each request.
 * @param {boolean} [how.whileHidden]
 * @param {AbortSignal} [how.signal] Ends the polling.
 */
export async function poll(url, { seconds, onAnswer, onLost, form, whileHidden = false, signal }) {
  while (!signal?.aborted) {
    await new Promise((resume) => setTimeout(resume, 1000 * seconds));
    if (document.hidden && !whileHidden) continue;
    const answer = navigator.onLine ? await ask(url, form) : null;
    if (answer) onAnswer(answer);
    else onLost?.();
  }
}

/** @param {string} url @param {HTMLFormElement} [form] */
async function ask(url, form) {
  const posting = form && { method: "POST", body: new FormData(form) };
  try {
    const response = await fetch(url, { ...posting, signal: AbortSignal.timeout(PATIENCE_MS) });
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}
