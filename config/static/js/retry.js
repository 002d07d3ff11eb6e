/** Asks again for what the site was too busy to serve, after a wait that differs from the next person's. */

const MAX_JITTER_SECONDS = 10;

// A form's fields can take the place of its own methods, so those of the prototypes are called.
const control = /** @type {HTMLElement} */ (document.querySelector("#retry"));
const seconds = Number(Element.prototype.getAttribute.call(control, "data-seconds"));
const wait = 1000 * (seconds + Math.random() * Math.min(seconds, MAX_JITTER_SECONDS));

if (control instanceof HTMLFormElement) {
  const timer = setTimeout(() => HTMLFormElement.prototype.requestSubmit.call(control), wait);
  addEventListener("submit", () => clearTimeout(timer));
} else if (seconds) {
  const timer = setTimeout(() => location.reload(), wait);
  addEventListener("beforeunload", () => clearTimeout(timer));
} else {
  // The browser still has the form, with its file, and sends it with a reload.
  control.addEventListener("click", () => location.reload());
}
