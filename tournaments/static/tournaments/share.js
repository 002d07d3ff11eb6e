/** Hands a text to the phone's own sheet for sharing or, where there is none, to WhatsApp. */

let isSharing = false;

/** @param {HTMLAnchorElement} link */
async function share(link) {
  const answer = await fetch(link.href).catch(() => null);
  if (!answer?.ok) return location.assign(link.href); // whose page says what is wrong
  const text = await answer.text();
  try {
    await navigator.share({ text });
  } catch (error) {
    // Plain HTTP has no sheet, and a browser refuses to open it if the text was slow to come.
    const wasDismissed = error instanceof DOMException && error.name === "AbortError";
    if (!wasDismissed) location.assign(`https://api.whatsapp.com/send?text=${encodeURIComponent(text)}`);
  }
}

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("[data-share-text]");
  if (!(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  if (isSharing) return;
  isSharing = true;
  share(link).finally(() => {
    isSharing = false;
  });
});
