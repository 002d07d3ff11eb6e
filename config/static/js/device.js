/**
 * Fits every page to the device: its theme, its time zone, a page for when it is offline, and its pushes.
 * Each is a block, because this is a classic script and its names would be global.
 */

// Light or dark: as the device says, until a button with `data-theme-switch` chooses the other.
{
  const KEY = "tapete:theme";
  const darkDevice = matchMedia("(prefers-color-scheme: dark)");
  const { dataset } = document.documentElement;

  const ofDevice = () => (darkDevice.matches ? "dark" : "light");

  const remembered = () => {
    try {
      return ["light", "dark"].find((theme) => theme === localStorage.getItem(KEY));
    } catch {
      return undefined;
    }
  };

  /** Choosing the device's own theme goes back to following the device. @param {string} theme */
  const remember = (theme) => {
    try {
      if (theme === ofDevice()) localStorage.removeItem(KEY);
      else localStorage.setItem(KEY, theme);
    } catch {
      // With storage blocked or full, the choice lasts as long as the page.
    }
  };

  /** @param {string} theme */
  const show = (theme) => {
    dataset.theme = theme;
    for (const button of document.querySelectorAll("[data-theme-switch]")) {
      button.setAttribute("aria-pressed", String(theme === "dark"));
    }
  };

  const follow = () => show(remembered() ?? ofDevice());

  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("[data-theme-switch]"))) return;
    const theme = dataset.theme === "dark" ? "light" : "dark";
    remember(theme);
    show(theme);
  });
  darkDevice.addEventListener("change", follow);
  for (const event of ["DOMContentLoaded", "pageshow", "storage"]) window.addEventListener(event, follow);
  follow();
}

// The site shows times in this browser's zone until the account chooses one.
{
  const A_YEAR = 365 * 24 * 3600;
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP
  if (timeZone) document.cookie = `time_zone=${timeZone}; path=/; max-age=${A_YEAR}; samesite=lax`;
}

// Where a browser refuses a service worker (plain HTTP), only the offline page and pushes are lost.
{
  const worker = document.currentScript?.dataset.worker ?? "";
  addEventListener("load", () => navigator.serviceWorker?.register(worker).catch(() => {}));
}

// templates/notifications/push_switch.html. It is here because a table's page can afford no other script.
{
  // An iPad calls itself a Macintosh.
  const isIphone = () => /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;

  /** Why this browser can get no push, or "" if it can. */
  const obstacle = () => {
    if (!isSecureContext) return "insecure";
    if ("PushManager" in window && navigator.serviceWorker) {
      return Notification.permission === "denied" ? "denied" : "";
    }
    return isIphone() && !matchMedia("(display-mode: standalone)").matches ? "iphone" : "unsupported";
  };

  const pushManager = async () => (await navigator.serviceWorker.ready).pushManager;

  class PushSwitch extends HTMLElement {
    async connectedCallback() {
      for (const button of this.querySelectorAll("button")) button.onclick = () => this.#press(button);
      this.#show(obstacle() || ((await this.#isOn().catch(() => false)) ? "on" : "off"));
    }

    async #isOn() {
      if (Notification.permission !== "granted") return false;
      const registration = await navigator.serviceWorker.getRegistration();
      return Boolean(await registration?.pushManager.getSubscription()) && (await this.#ask()).on;
    }

    /** @param {HTMLButtonElement} button */
    async #press(button) {
      button.disabled = true;
      try {
        this.#show(await (button.value === "on" ? this.#switchOn() : this.#switchOff()));
      } catch {
        this.#show(button.value === "on" ? "off" : "on", "failed");
      }
      button.disabled = false;
      /** @type {HTMLElement | null} */ (this.querySelector("[data-when]:not([hidden]) button"))?.focus();
    }

    async #switchOn() {
      // First, because Safari asks only while the tap is fresh.
      if ((await Notification.requestPermission()) !== "granted") return obstacle() || "off";
      const [{ key, token }, manager] = await Promise.all([this.#ask(), pushManager()]);
      await (await manager.getSubscription())?.unsubscribe(); // it may have expired, or be another account's
      const subscription = await manager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
      const { endpoint = "", keys } = subscription.toJSON();
      const { error } = await this.#ask("on/", { endpoint, ...keys, csrfmiddlewaretoken: token });
      return error ? "unknown" : "on";
    }

    async #switchOff() {
      await this.#ask("off/", { csrfmiddlewaretoken: (await this.#ask()).token });
      await (await (await pushManager()).getSubscription())?.unsubscribe();
      return "off";
    }

    /** @param {string} act @param {Record<string, string>} [form] */
    async #ask(act = "", form = undefined) {
      const sending = form && { method: "POST", body: new URLSearchParams(form) };
      return (await fetch(this.dataset.device + act, sending)).json();
    }

    /** @param {string[]} states */
    #show(...states) {
      const parts = /** @type {NodeListOf<HTMLElement>} */ (this.querySelectorAll("[data-when]"));
      for (const part of parts) part.hidden = !states.includes(part.dataset.when ?? "");
    }
  }

  addEventListener("DOMContentLoaded", () => customElements.define("push-switch", PushSwitch));
}
