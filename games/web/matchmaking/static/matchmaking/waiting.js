/** The queue's page. Its socket's pings keep its user's place, and it says at once when it closes. */

/** @param {HTMLFormElement} form */
function wait(form) {
  const { away = "" } = form.dataset;
  let leaving = false;

  for (const event of ["submit", "feed:leaving"]) {
    form.addEventListener(event, () => {
      leaving = true;
    });
  }
  addEventListener("pageshow", () => {
    leaving = false;
  });
  addEventListener("pagehide", () => {
    if (!leaving) navigator.sendBeacon(away, new FormData(form));
  });
}

/** @param {HTMLElement} timer */
function count(timer) {
  const start = Date.now() - 1000 * Number(timer.dataset.seconds);
  const show = () => {
    const seconds = Math.round((Date.now() - start) / 1000);
    timer.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  };
  show();
  setInterval(show, 1000);
}

const form = document.querySelector("form[data-away]");
if (form instanceof HTMLFormElement) wait(form);
const timer = document.querySelector("[data-seconds]");
if (timer instanceof HTMLElement) count(timer);
