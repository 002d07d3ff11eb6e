/** A lobby that nobody can see, or that has no network, asks for no news. */

document.addEventListener("htmx:beforeRequest", (event) => {
  if (document.hidden || !navigator.onLine) event.preventDefault();
});
