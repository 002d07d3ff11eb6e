/** The chat of a live table: the lines that the socket brings, who may be heard, and how far it has been read. */

/** @import {State} from "../table/types.js" */
/** @import {Line, Log, Message, Person, Send} from "./types.js" */
import { button, byId, classes, fill, html, show } from "../table/dom.js";
import { isMuted, keepRead, readInThisTab, toggleMuted } from "../table/storage.js";

const LINES_KEPT = 100;
/** Whoever is within this many pixels of the last line is following the talk, not reading back. */
const NEAR_THE_END = 48;

/** @param {{send: Send}} socket */
export function setUpChat(socket) {
  const input = /** @type {HTMLInputElement} */ (byId("chat-text"));
  const sheet = new Sheet(draw);
  /** Who has been reported from this page. @type {Set<number>} */
  const reported = new Set();
  const drawPeople = setUpPeople({ send, sheet, reported, redraw: draw });
  /** @type {Log | null} */
  let log = null;
  /** What was sent and has not come back. A text stays in its box until then, so it is never lost. */
  let sending = /** @type {{text?: string, phrase?: string} | null} */ (null);
  let watching = false;

  /** @param {Line} line */
  const wordsOf = (line) => line.text ?? log?.phrases[line.phrase ?? ""] ?? "";
  /** @param {Line} line */
  const isMine = (line) => line.user === log?.user;
  /** @param {Line} line */
  const isWanted = (line) => isMine(line) || !(isMuted("everyone") || isMuted(line.user));

  /** @param {{text: string} | {phrase: string}} words */
  function say(words) {
    if (!sending && send({ type: "say", ...words })) sending = words;
  }

  /** @type {Send} */
  function send(message) {
    const sent = socket.send(message);
    sheet.tell(
      sent ? {} : { error: gettext("There is no connection, so that was not sent. Try again in a moment.") },
    );
    return sent;
  }

  /** @param {Log} log @param {Line} line */
  function hear({ lines, people }, line) {
    lines.push(line);
    lines.splice(0, lines.length - LINES_KEPT);
    if (isMine(line)) acknowledge();
    else if (!people.some(({ user }) => user === line.user)) {
      people.push({
        user: line.user,
        display_name: line.display_name,
        playing: !line.spectator,
        blocked: false,
      });
    }
    if (!isWanted(line)) return;
    if (!sheet.coversTable && !(sheet.showsLines && line.seat === null)) showBubble(line, wordsOf(line));
    if (!sheet.showsLines && !isMine(line)) {
      byId("chat-news").replaceChildren(html("p", {}, `${line.display_name}: ${wordsOf(line)}`));
    }
  }

  function acknowledge() {
    if (sending?.phrase) sheet.giveWay();
    if (sending?.text && input.value.startsWith(sending.text)) {
      input.value = input.value.slice(sending.text.length);
    }
    sending = null;
    byId("chat-lines").scrollTop = byId("chat-lines").scrollHeight;
  }

  function draw() {
    if (!log) return;
    const lines = log.lines.filter(isWanted);
    if (sheet.showsLines && !document.hidden) markRead(log);
    const unread = unreadOf(log);
    // Lines that are muted here must not leave a mark in the lobby that nothing can clear.
    if (unread.length > 0 && !unread.some(isWanted)) markRead(log);
    drawButton(unread.filter(isWanted).length);
    drawComposer(log);
    drawLines(lines);
    drawPeople(log);
  }

  /** The site keeps the place of a slow match's players, and anyone else's tab keeps its own. @param {Log} log */
  function unreadOf({ lines, read }) {
    const seen = readInThisTab();
    return lines.filter(
      (line) => !isMine(line) && (read === null ? !seen.has(String(line.id)) : line.id > read),
    );
  }

  /** @param {Log} log */
  function markRead(log) {
    const ids = log.lines.map(({ id }) => id);
    const line = Math.max(0, ...ids);
    if (log.read === null) keepRead(ids);
    else if (line > log.read && socket.send({ type: "read", line })) log.read = line;
  }

  /** @param {Line[]} lines */
  function drawLines(lines) {
    const list = byId("chat-lines");
    const following = list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_THE_END;
    const rows = lines.map((line) =>
      html(
        "p",
        { class: classes("chat-line", isMine(line) && "mine"), "data-key": line.id },
        html("b", {}, html("bdi", {}, line.display_name), line.spectator && ` · ${gettext("watching")}`),
        " ",
        html("bdi", {}, wordsOf(line)),
      ),
    );
    const quiet = isMuted("everyone") ? gettext("You have muted everyone.") : gettext("No messages yet.");
    show(list, rows.length ? rows : [html("p", { class: "chat-quiet muted" }, quiet)]);
    if (following) list.scrollTop = list.scrollHeight;
  }

  /** @param {Log} log */
  function drawComposer({ may_say: maySay, phrases }) {
    byId("chat-form").hidden = maySay !== "anything";
    byId("chat-phrases-only").hidden = maySay !== "phrases";
    byId("chat-as-guest").hidden = maySay !== "nothing";
    byId("chat-phrases").hidden = maySay === "nothing";
    byId("chat-watching").hidden = maySay === "nothing" || !watching;
    show(
      byId("chat-phrases"),
      Object.entries(phrases).map(([phrase, words]) =>
        button({ "data-once": true }, () => say({ phrase }), words),
      ),
    );
  }

  byId("chat-form").onsubmit = (event) => {
    event.preventDefault();
    if (input.value.trim()) say({ text: input.value });
  };
  window.addEventListener("storage", draw);
  document.addEventListener("visibilitychange", draw);

  return {
    /** @param {Message} message */
    receive(message) {
      if (message.type === "chat_line" && log) hear(log, message.line);
      if (message.type === "chat_log") {
        [log, sending] = [message, null];
        sheet.openIfLinked();
      }
      if (message.type === "error") {
        sending = null;
        sheet.tell({ error: message.message });
      }
      if (message.type === "chat_reported") {
        reported.add(message.user);
        sheet.turnTo("people");
        sheet.tell({ done: gettext("Thank you. The staff will look at your report.") });
      }
      draw();
    },

    onLost() {
      if (sending) sheet.tell({ error: gettext("The connection was lost, so that may not have been sent.") });
      sending = null;
    },

    /** @param {State} state @param {boolean} first Whether the socket is new, and so has to ask for chat. */
    onState(state, first) {
      if (first) socket.send({ type: "listen" });
      byId("chat-turn").hidden = state.seat === null || state.view?.turn !== state.seat;
      watching = state.seat === null && state.result === null;
      if (log) drawComposer(log);
    },
  };
}

/** @param {number} count How many lines are unread. */
function drawButton(count) {
  const unread = ngettext("Chat, %(count)s unread message", "Chat, %(count)s unread messages", count);
  byId("chat-button").hidden = false;
  byId("chat-button").setAttribute("aria-label", count ? fill(unread, { count }) : gettext("Chat"));
  byId("chat-unread").hidden = count === 0;
  byId("chat-unread").textContent = count > 9 ? "9+" : String(count);
}

/**
 * The list of people, from which each can be muted, blocked or reported.
 * @param {{send: Send, sheet: Sheet, reported: Set<number>, redraw: () => void}} chat @returns {(log: Log) => void}
 */
function setUpPeople({ send, sheet, reported, redraw }) {
  const form = /** @type {HTMLFormElement} */ (byId("chat-report"));
  const muteAll = /** @type {HTMLInputElement} */ (byId("chat-mute-all"));
  muteAll.onchange = () => mute("everyone");

  /** @param {number | "everyone"} who */
  function mute(who) {
    toggleMuted(who);
    redraw();
  }

  /** @param {Person} person */
  function startReport({ user, display_name: name }) {
    form.reset();
    form.onsubmit = (event) => {
      event.preventDefault();
      send({ type: "report", user, ...Object.fromEntries(new FormData(form)) });
    };
    byId("chat-report-title").textContent = fill(gettext("Why are you reporting %(name)s?"), { name });
    sheet.turnTo("report");
  }

  /** @param {Person} person @param {boolean} loggedIn */
  function row(person, loggedIn) {
    const { user, display_name: name, blocked } = person;
    /** @param {string} label @param {() => void} onPress */
    const action = (label, onPress) =>
      button({ class: "button", "data-once": true, "aria-label": `${label}: ${name}` }, onPress, label);
    return html(
      "li",
      { "data-key": user },
      html("b", {}, html("bdi", {}, name)),
      blocked && html("span", { class: "badge" }, gettext("on your block list")),
      html(
        "div",
        { class: "actions" },
        action(isMuted(user) ? gettext("Unmute") : gettext("Mute"), () => mute(user)),
        loggedIn &&
          action(blocked ? gettext("Unblock") : gettext("Block"), () =>
            send({ type: blocked ? "unblock" : "block", user }),
          ),
        loggedIn &&
          action(reported.has(user) ? gettext("Add to the report") : gettext("Report"), () =>
            startReport(person),
          ),
      ),
    );
  }

  return ({ people, user }) => {
    muteAll.checked = isMuted("everyone");
    const rows = people.map((person) => row(person, user !== null));
    const nobody = html("li", { class: "muted" }, gettext("Nobody else is here yet."));
    show(byId("chat-people"), rows.length ? rows : [nobody]);
  };
}

/** The same width as in chat.css. */
const wide = matchMedia("(min-width: 80rem)");

/** Where the chat shows: a sheet over the table on a phone, and a panel on a wide screen. */
class Sheet {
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
function showBubble({ seat, display_name: name }, words) {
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
