/** Keeps the lobby's count of who is waiting on each ladder fresh. */

import { poll } from "../js/poll.js";

const section = document.querySelector("[data-queue-counts]");
if (section instanceof HTMLElement) {
  poll(section.dataset.queueCounts ?? "", {
    seconds: 5,
    /** @param {Record<string, string>} counts */
    onAnswer(counts) {
      for (const note of section.querySelectorAll("[data-ladder]")) {
        note.textContent = counts[note.getAttribute("data-ladder") ?? ""];
      }
    },
  });
}
