/** The chat of a live table: the lines that the socket brings, who may be heard, and how far it has been read. */

/** @import {State} from "../table/types.js" */
/** @import {Line, Log, Message, Person, Send} from "./types.js" */
import { button, byId, classes, fill, html, show } from "../table/dom.js";
import { Sheet, showBubble } from "./sheet.js";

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
      people.push({ user: line.user, name: line.name, playing: !line.spectator, blocked: false });
    }
    if (!isWanted(line)) return;
    if (!sheet.coversTable && !(sheet.showsLines && line.seat === null)) showBubble(line, wordsOf(line));
    if (!sheet.showsLines && !isMine(line)) {
      byId("chat-news").replaceChildren(html("p", {}, `${line.name}: ${wordsOf(line)}`));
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
    if (sheet.showsLines) markRead(lines);
    drawButton(countUnread(lines.filter((line) => !isMine(line))));
    drawComposer(log);
    drawLines(lines);
    drawPeople(log);
  }

  /** @param {Line[]} lines */
  function drawLines(lines) {
    const list = byId("chat-lines");
    const following = list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_THE_END;
    const rows = lines.map((line) =>
      html(
        "p",
        { class: classes("chat-line", isMine(line) && "mine"), "data-key": line.id },
        html("b", {}, html("bdi", {}, line.name), line.spectator && ` · ${gettext("watching")}`),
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
  function startReport({ user, name }) {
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
    const { user, name, blocked } = person;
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

const MUTED = "tapete:muted";
const READ = `tapete:read:${location.pathname}`;

/** With storage blocked or full, a choice lasts as long as the page. @type {Map<string, string>} */
const unsaved = new Map();

/** @param {() => Storage} storage @param {string} key */
function recall(storage, key) {
  try {
    return unsaved.get(key) ?? storage().getItem(key) ?? "";
  } catch {
    return "";
  }
}

/** @param {() => Storage} storage @param {string} key @param {string} value */
function keep(storage, key, value) {
  try {
    storage().setItem(key, value);
  } catch {
    unsaved.set(key, value);
  }
}

/** @param {() => Storage} storage @param {string} key */
const recallSet = (storage, key) => new Set(recall(storage, key).split(" ").filter(Boolean));

/** @param {number | "everyone"} who */
const isMuted = (who) => recallSet(() => localStorage, MUTED).has(String(who));

/** @param {number | "everyone"} who */
function toggleMuted(who) {
  const muted = recallSet(() => localStorage, MUTED);
  if (!muted.delete(String(who))) muted.add(String(who));
  keep(() => localStorage, MUTED, [...muted].join(" "));
}

/** Ids rather than a high mark, since the spectators' lines arrive late. @param {{id: number}[]} lines */
const markRead = (lines) => keep(() => sessionStorage, READ, lines.map(({ id }) => id).join(" "));

/** @param {{id: number}[]} lines */
function countUnread(lines) {
  const read = recallSet(() => sessionStorage, READ);
  return lines.filter(({ id }) => !read.has(String(id))).length;
}
