/** The table without a pointer or a screen: playing by keys, and telling a screen reader what happens. */

import { html } from "./dom.js";

const GROUPS = '[role="group"], .moves';

/** @param {Element} parent @returns {HTMLElement[]} */
const buttonsIn = (parent) => [...parent.querySelectorAll(/** @type {"button"} */ ("button:enabled"))];

/** Where a group is entered. @param {Element} group */
function entry(group) {
  const buttons = buttonsIn(group);
  return (
    buttons.find((button) => button === document.activeElement) ??
    buttons.find((button) => button.matches('.own-hand [aria-pressed="true"]')) ??
    buttons[0]
  );
}

/** Each group of cards is one stop for Tab, and the arrows move within and between groups. */
export class Keyboard {
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    root.tabIndex = -1;
    root.addEventListener("keydown", (event) => this.#onKey(event));
    root.addEventListener("focusin", () => this.#placeTabStops());
  }

  /**
   * Redraw without losing the focus. If its button goes, it passes to the hand, or waits on the table itself
   * until the viewer's next turn. A focus that is elsewhere, as in the chat, is left alone.
   * @param {() => void} draw
   */
  keepingFocus(draw) {
    const root = this.#root;
    const focused = document.activeElement;
    draw();
    if (
      focused instanceof HTMLElement &&
      (root === focused || root.contains(focused) || !focused.isConnected)
    ) {
      const stays = focused !== root && focused.isConnected && !focused.matches(":disabled");
      const heir =
        root.querySelector(".own-hand button:enabled") ?? root.querySelector(".moves :enabled, .result");
      (stays ? focused : /** @type {HTMLElement} */ (heir ?? root)).focus({ preventScroll: true });
    }
    this.#placeTabStops();
  }

  #placeTabStops() {
    for (const group of this.#root.querySelectorAll('[role="group"]')) {
      const stop = entry(group);
      for (const button of buttonsIn(group)) button.tabIndex = button === stop ? 0 : -1;
    }
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { target, key, altKey, ctrlKey, metaKey } = event;
    if (!(target instanceof HTMLElement) || altKey || ctrlKey || metaKey) return;
    const group = target.closest(GROUPS);
    if (!group) return;
    const buttons = buttonsIn(group);
    const groups = [...this.#root.querySelectorAll(GROUPS)].filter(entry);
    const beside = (/** @type {number} */ step) =>
      buttons.at((buttons.indexOf(target) + step) % buttons.length);
    const across = (/** @type {number} */ step) =>
      entry(groups.at((groups.indexOf(group) + step) % groups.length) ?? group);
    const next = new Map([
      ["ArrowLeft", beside(-1)],
      ["ArrowRight", beside(1)],
      ["ArrowUp", across(-1)],
      ["ArrowDown", across(1)],
      ["Home", buttons[0]],
      ["End", buttons.at(-1)],
    ]).get(key);
    if (!next) return;
    event.preventDefault();
    next.focus();
  }
}

const LINES_KEPT = 12;

/** The region lies beside the table, so that no redrawing is read out. @param {HTMLElement} root */
export function announcerFor(root) {
  const region = html("div", { class: "visually-hidden announcements", role: "log", "aria-live": "polite" });
  root.after(region);
  return (/** @type {string} */ text) => {
    region.append(html("p", {}, text));
    if (region.childElementCount > LINES_KEPT) region.firstElementChild?.remove();
  };
}
