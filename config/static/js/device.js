/**
 * Fits every page to the device: its theme, its time zone, and a page for when it is offline.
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

// Where a browser refuses a service worker (plain HTTP), only the offline page is lost.
{
  const worker = document.currentScript?.dataset.worker ?? "";
  addEventListener("load", () => navigator.serviceWorker?.register(worker).catch(() => {}));
}
