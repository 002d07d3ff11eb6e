/** The chat of a live table. It is handed the socket's messages, and holds the lines that they bring. */

/** @import {State} from "../table/types.js" */
/** @import {Line, Log, Message, Send} from "./types.js" */
import { button, byId, classes, html, show } from "../table/dom.js";
import { fill } from "../table/wording.js";
import { showBubble } from "./bubbles.js";
import { countUnread, isMuted, markRead } from "./memory.js";
import { setUpPeople } from "./people.js";
import { Sheet } from "./sheet.js";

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
