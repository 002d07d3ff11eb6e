/** Where the chat shows: a sheet over the table on a phone, a panel on a wide screen, and bubbles by the seats. */

/** @import {Line} from "./types.js" */
import { byId, classes, html } from "../table/dom.js";

/** The same width as in chat.css. */
const wide = matchMedia("(min-width: 80rem)");

export class Sheet {
  #dialog = /** @type {HTMLDialogElement} */ (byId("chat"));
  #button = byId("chat-button");
  #onChange;
  #view = "talk";

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#button.onclick = () => (this.#dialog.open ? this.#dialog.close() : this.#open());
    this.#dialog.onclose = () => this.#changed();
    // The dialog's parts fill it, so a tap on the dialog itself is one on its backdrop.
    this.#dialog.onclick = (event) => {
      if (event.target === this.#dialog) this.giveWay();
    };
    // A browser heeds Escape by itself only in a modal dialog.
    this.#dialog.onkeydown = (event) => {
      if (event.key === "Escape") this.#dialog.close();
    };
    byId("chat-close").onclick = () => this.#dialog.close();
    byId("chat-show-people").onclick = () => this.turnTo("people");
    byId("chat-back").onclick = () => this.turnTo("talk");
    wide.addEventListener("change", () => this.#dialog.close());
  }

  get showsLines() {
    return this.#dialog.open && this.#view === "talk";
  }

  get coversTable() {
    return this.#dialog.open && !wide.matches;
  }

  /** A visitor who has just become a guest comes back to #chat. */
  openIfLinked() {
    if (location.hash !== "#chat") return;
    history.replaceState(null, "", location.pathname + location.search);
    this.#open();
  }

  /** Close, if the cards are behind. */
  giveWay() {
    if (this.coversTable) this.#dialog.close();
  }

  /** @param {"talk" | "people" | "report"} view */
  turnTo(view) {
    this.#show(view);
    this.#changed();
    // Whatever had the focus has just been hidden.
    byId(view === "talk" ? "chat-show-people" : "chat-back").focus();
  }

  /** @param {{error?: string, done?: string}} notice */
  tell({ error = "", done = "" }) {
    byId("chat-error").textContent = error;
    byId("chat-done").textContent = done;
  }

  #open() {
    this.#show("talk");
    if (wide.matches) this.#dialog.show();
    else this.#dialog.showModal();
    this.#changed();
    byId("chat-lines").scrollTop = byId("chat-lines").scrollHeight;
  }

  /** @param {string} view */
  #show(view) {
    this.#view = view;
    this.tell({});
    for (const part of this.#dialog.querySelectorAll("[data-view]")) {
      part.toggleAttribute("hidden", !part.matches(`[data-view~="${view}"]`));
    }
  }

  #changed() {
    this.#button.setAttribute("aria-expanded", String(this.#dialog.open));
    this.#onChange();
  }
}

const MARGIN = 8;
/** The clock hangs from the foot of a plate, and must stay in sight. */
const UNDER_A_PLATE = 20;
const SHORTEST_MS = 3000;
const MS_A_CHARACTER = 25;

/**
 * A new line shows for a moment by its speaker's plate, or by the chat's button if there is none.
 * @param {Line} line @param {string} words
 */
export function showBubble({ seat, name }, words) {
  const plate = document.querySelector(`#table [data-seat="${seat}"]`);
  const anchor = (plate ?? byId("chat-button")).getBoundingClientRect();
  const above = anchor.top > innerHeight / 2;
  const key = plate ? String(seat) : "button";
  const bubble = html(
    "div",
    { class: classes("chat-bubble", above && "above"), "data-key": key },
    html("p", {}, !plate && html("b", {}, html("bdi", {}, name), ": "), html("bdi", {}, words)),
  );
  byId("chat-bubbles").querySelector(`[data-key="${key}"]`)?.remove();
  byId("chat-bubbles").append(bubble);

  const middle = anchor.left + anchor.width / 2;
  const furthest = document.documentElement.clientWidth - bubble.offsetWidth - MARGIN;
  const left = Math.max(MARGIN, Math.min(middle - bubble.offsetWidth / 2, furthest));
  const top = above
    ? anchor.top - bubble.offsetHeight - MARGIN
    : anchor.bottom + (plate ? UNDER_A_PLATE : MARGIN);
  bubble.style.setProperty("left", `${left}px`);
  bubble.style.setProperty("top", `${top}px`);
  bubble.style.setProperty("--tail", `${middle - left}px`);
  setTimeout(() => bubble.remove(), SHORTEST_MS + words.length * MS_A_CHARACTER);
}
