/** A button with `data-share` passes on the link in the input that it names. */

/** @param {HTMLElement} button */
async function share(button) {
  const link = /** @type {HTMLInputElement} */ (document.getElementById(button.dataset.share ?? ""));
  // On plain HTTP there is neither sharing nor a clipboard, and the link is left selected.
  link.select();
  try {
    if (navigator.share) return await navigator.share({ url: link.value });
    await navigator.clipboard.writeText(link.value);
    button.textContent = button.dataset.copied ?? "";
  } catch {
    link.focus();
  }
}

document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.share) share(target);
});
