/** No form acts twice on a double tap, whether its answer is slow or comes between the two taps. */

// A block, because this is a classic script and its names would be global.
{
  const KEY = "tapete:last-submit";
  /** A button that has a script send something, and is in no form, takes `data-once`. */
  const BUTTONS = "form button:not([type=button]), [type=submit], [data-once]";
  const DOUBLE_TAP_MS = 500;
  const SAME_SPOT_PX = 30;
  /** A page is not told of a download, or of a load that was stopped, so a form can't wait for ever. */
  const PATIENCE_MS = 15_000;

  /** @param {Event} event */
  const ignore = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  /** The first tap is stored, since the second may land on the next page. @param {MouseEvent} tap */
  const isSecondTap = ({ clientX: x, clientY: y }) => {
    try {
      const first = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
      const soon = Math.abs(Date.now() - first.at) < DOUBLE_TAP_MS;
      if (soon && Math.hypot(x - first.x, y - first.y) < SAME_SPOT_PX) return true;
      sessionStorage.setItem(KEY, JSON.stringify({ at: Date.now(), x, y }));
    } catch {
      // With storage blocked, a form is still held while its answer is awaited.
    }
    return false;
  };

  /** @param {MouseEvent} event */
  const onClick = (event) => {
    // A key's click has no `detail`.
    if (
      event.detail &&
      event.target instanceof Element &&
      event.target.closest(BUTTONS) &&
      isSecondTap(event)
    )
      ignore(event);
  };

  /** @type {Map<Element, number>} */
  const held = new Map();

  /** @param {Element} form */
  const release = (form) => {
    clearTimeout(held.get(form));
    held.delete(form);
    form.classList.remove("sending");
  };

  /** @param {SubmitEvent} event */
  const holdUntilAnswered = ({ target: form, defaultPrevented }) => {
    if (defaultPrevented || !(form instanceof Element && form.matches("[method=post]"))) return;
    form.classList.add("sending");
    held.set(form, window.setTimeout(release, PATIENCE_MS, form));
  };

  addEventListener("click", onClick, { capture: true });
  addEventListener(
    "submit",
    (event) => event.target instanceof Element && held.has(event.target) && ignore(event),
    { capture: true },
  );
  addEventListener("submit", holdUntilAnswered);
  // Going back can bring the page as it was left.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) for (const form of held.keys()) release(form);
  });
}
