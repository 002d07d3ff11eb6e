/** How the page talks to the site: a socket that notices when it has died and comes back, and plain posts. */

/** @import {Message} from "../../chat/types.js" */
/** @import {State} from "../types.js" */
import { byId } from "../dom.js";
import { showError } from "./alerts.js";

/**
 * @typedef {object} Listener
 * @property {(state: State, first: boolean) => void} onState `first` is the first state since connecting.
 * @property {(error: {code: string, message: string}) => void} onError
 * @property {(message: Message) => void} onChat
 * @property {() => void} onLost
 * @property {(reason: string) => void} onRefused A limit was met, and only `retry` or a wake tries again.
 */

const PING_MS = 15_000;
const ANSWER_MS = 8_000;
/** After a wake the socket is probably dead, and a clock may be running. */
const ANSWER_ON_WAKING_MS = 3_000;
const SLEEP_MS = 2_000;
const FIRST_RETRY_MS = 500;
const MAX_RETRY_MS = 8_000;
/** The close code that follows an error about a limit. */
const OVER_A_LIMIT = 4029;

/** Grows while the device sleeps, when on most systems the page's own clock stops. */
const lag = () => Date.now() - performance.now();

export class Connection {
  #url;
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #retry = 0;
  #silence = 0;
  #lag = lag();

  /** @param {string} path @param {Listener} listener */
  constructor(path, listener) {
    this.#url = `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`;
    this.#listener = listener;
    window.addEventListener("offline", () => this.#drop());
    window.addEventListener("online", () => this.#check());
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
    window.setInterval(() => this.send({ type: "ping" }), PING_MS);
    this.#open();
  }

  /**
   * Nothing is queued: a message for an older state is better lost.
   * @param {object} message @returns {boolean} Whether there was a socket to send it on.
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    this.#expectAnswer();
    return true;
  }

  retry() {
    this.#check();
  }

  /** A phone that wakes or changes network keeps a socket that looks open and is not. */
  #check() {
    this.#failures = 0;
    // Even if the socket outlived a sleep, the countdowns stood still and need a fresh state.
    if (lag() - this.#lag > SLEEP_MS) this.#drop();
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#stopWaiting();
      this.#expectAnswer(ANSWER_ON_WAKING_MS);
      this.send({ type: "ping" });
    } else if (!this.#socket) {
      this.#open();
    }
  }

  #open() {
    clearTimeout(this.#retry);
    this.#lag = lag();
    let first = true;
    let lastError = "";
    this.#socket = new WebSocket(this.#url);
    this.#socket.onclose = ({ code }) => this.#drop(code === OVER_A_LIMIT ? lastError : "");
    this.#socket.onmessage = ({ data }) => {
      this.#stopWaiting();
      const message = JSON.parse(data);
      if (message.type === "error") lastError = message.message;
      if (message.type.startsWith("chat_") || message.about === "chat") this.#listener.onChat(message);
      else if (message.type === "error") this.#listener.onError(message);
      if (message.type !== "state") return;
      this.#failures = 0;
      this.#listener.onState(message, first);
      first = false;
    };
    this.#expectAnswer();
  }

  #expectAnswer(patience = ANSWER_MS) {
    this.#silence ||= window.setTimeout(() => this.#drop(), patience);
  }

  #stopWaiting() {
    clearTimeout(this.#silence);
    this.#silence = 0;
  }

  /** @param {string} [refusal] */
  #drop(refusal) {
    if (!this.#socket) return;
    this.#stopWaiting();
    this.#socket.onclose = null;
    this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
    if (refusal) {
      this.#listener.onRefused(refusal);
      return;
    }
    // Jitter, so that a restarted server is not met by every table at once.
    const pause = Math.min(MAX_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++) * (1 - Math.random() / 2);
    this.#retry = window.setTimeout(() => this.#open(), pause);
    this.#listener.onLost();
  }
}

const PATIENCE_MS = 15_000;

/**
 * @param {string} url
 * @param {Record<string, string>} [fields]
 * @returns {Promise<any>} The answer, or null once the player has been told why there is none.
 */
export async function post(url, fields = {}) {
  const body = new URLSearchParams(fields);
  const headers = { "X-CSRFToken": byId("match").dataset.csrf ?? "" };
  try {
    const response = await fetch(url, {
      method: "POST",
      headers,
      body,
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const answer = await response.json();
    showError(response.ok ? "" : answer.message);
    return response.ok ? answer : null;
  } catch {
    showError(gettext("That didn't get through. Try again, or reload the page."));
    return null;
  }
}
