/**
 * Fetches a table's files while an entrant waits, or a round's draw would have everybody ask at once.
 * Safari ignores `rel="prefetch"`, but keeps what a script fetches.
 */

const { content } = /** @type {HTMLTemplateElement} */ (document.getElementById("table-files"));
const files = [...content.querySelectorAll("[href], [src]")].map(
  (tag) => tag.getAttribute("href") ?? tag.getAttribute("src") ?? "",
);

async function fetchAhead() {
  try {
    // One at a time, so that the page's own requests never queue behind them.
    for (const file of files) await (await fetch(file)).blob();
  } catch {
    // The table fetches what is missing.
  }
}

addEventListener("load", fetchAhead);
