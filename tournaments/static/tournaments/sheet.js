/** A tap on a name or a figure opens its page as a sheet over this one. */

const sheet = /** @type {HTMLDialogElement} */ (document.getElementById("sheet"));
const body = /** @type {HTMLElement} */ (document.getElementById("sheet-body"));

document.addEventListener("click", async (event) => {
  if (event.target === sheet) return sheet.close();
  const link = event.target instanceof Element && event.target.closest("a[data-sheet]");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const url = new URL(link.href);
  url.searchParams.set("sheet", "");
  const response = await fetch(url).catch(() => null);
  if (!response?.ok) return location.assign(link.href);
  body.innerHTML = await response.text();
  if (!sheet.open) sheet.showModal();
  body.scrollTop = 0;
});
