/** Sends each change to a list's preview, and shows the result without losing the organiser's place. */

const mapper = /** @type {HTMLElement} */ (document.getElementById("mapper"));
const news = /** @type {HTMLElement} */ (document.getElementById("mapper-news"));

/** Changes go one at a time, so that none overwrites another. */
let queue = Promise.resolve();
let waiting = 0;

function unsavedCells() {
  /** @type {NodeListOf<HTMLInputElement>} */
  const cells = mapper.querySelectorAll("details[open] .field input");
  return [...cells].filter((cell) => cell.value !== cell.defaultValue);
}

/**
 * @param {Element} fresh
 * @param {HTMLFormElement} sent
 */
function show(fresh, sent) {
  const focused = document.activeElement;
  const around = focused?.closest("[tabindex]");
  const alert = fresh.querySelector("[role=alert]");
  const unsaved = unsavedCells().filter((cell) => alert || cell.form !== sent);
  mapper.replaceChildren(...fresh.children);
  for (const { id, value } of unsaved) {
    const heir = document.getElementById(id);
    if (heir instanceof HTMLInputElement) heir.value = value;
    heir?.closest("details")?.setAttribute("open", "");
  }
  for (const old of [around, focused]) document.getElementById(old?.id ?? "")?.focus({ preventScroll: true });
  alert?.scrollIntoView({ block: "center" });
  const checks = document.getElementById(around?.id ?? "")?.querySelector(".check p");
  news.textContent = [checks, document.getElementById("confirm")].map((each) => each?.textContent).join(" ");
}

/** @param {HTMLFormElement} sent */
function showFailure(sent) {
  if (sent.id === "columns") sent.reset();
  const notice = Object.assign(document.createElement("p"), { className: "notice error", role: "alert" });
  notice.textContent = news.dataset.failed ?? "";
  mapper.querySelector("#confirm .notice")?.remove();
  mapper.querySelector("#confirm")?.prepend(notice);
}

/**
 * @param {HTMLFormElement} form
 * @param {FormData} body
 */
async function send(form, body) {
  const page = await fetch(location.href, { method: "POST", body })
    .then((answer) => answer.text())
    .catch(() => "");
  const fresh = new DOMParser().parseFromString(page, "text/html").getElementById("mapper");
  waiting -= 1;
  if (!fresh) showFailure(form);
  else if (!waiting) show(fresh, form);
}

mapper.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const [unsaved] = unsavedCells();
  if (form.id === "confirm" && unsaved) {
    // What was typed is saved and shown first, so that the import has no surprise.
    event.preventDefault();
    unsaved.focus();
    unsaved.form?.requestSubmit();
  } else if (form.matches("[data-change]")) {
    event.preventDefault();
    const body = new FormData(form, event.submitter);
    waiting += 1;
    queue = queue.then(() => send(form, body));
  }
});

mapper.addEventListener("change", ({ target }) => {
  /** @type {HTMLFormElement | null} */
  const columns = /** @type {Element} */ (target).closest("form#columns");
  columns?.requestSubmit();
});
