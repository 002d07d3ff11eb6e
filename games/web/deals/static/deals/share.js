/** Hands the day's result to the phone's own sheet for sharing, or else copies it. */

const line = /** @type {HTMLTextAreaElement} */ (document.getElementById("share-line"));
const status = /** @type {HTMLElement} */ (document.getElementById("share-status"));

async function copy() {
  line.hidden = false;
  line.select();
  try {
    await navigator.clipboard.writeText(line.value);
    status.textContent = status.dataset.copied ?? "";
  } catch {
    // There is no clipboard on plain HTTP, as on a club's own network.
    status.textContent = status.dataset.selected ?? "";
  }
}

document.getElementById("share")?.addEventListener("click", async () => {
  try {
    await navigator.share({ text: line.value });
  } catch (error) {
    const wasDismissed = error instanceof DOMException && error.name === "AbortError";
    if (!wasDismissed) await copy();
  }
});
