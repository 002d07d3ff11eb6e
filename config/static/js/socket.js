/** A socket that notices when it has died, and comes back. */

/**
 * @typedef {object} Listener
 * @property {(message: any) => void} onMessage
 * @property {() => void} onLost
 * @property {(reason: string) => void} onRefused A limit was met, and only a wake tries again.
 */

/** In milliseconds. With `ifQuiet`, any message puts off the next ping. */
const TIMING = { ping: 15_000, ifQuiet: false, answer: 8_000, firstRetry: 500, maxRetry: 8_000 };
/** After a wake the socket is probably dead, and a clock may be running. */
const ANSWER_ON_WAKING_MS = 3_000;
const SLEEP_MS = 2_000;
/** The close code that follows an error about a limit. */
const OVER_A_LIMIT = 4029;

/** Grows while the device sleeps, when on most systems the page's own clock stops. */
const lag = () => Date.now() - performance.now();

export class Socket {
  #path;
  #timing;
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #retry = 0;
  #silence = 0;
  #pings = 0;
  #lag = lag();

  /**
   * @param {() => string} path Asked at each try.
   * @param {Listener} listener
   * @param {Partial<typeof TIMING>} [timing]
   */
  constructor(path, listener, timing) {
    this.#path = path;
    this.#timing = { ...TIMING, ...timing };
    this.#listener = listener;
    window.addEventListener("offline", () => this.#drop());
    window.addEventListener("online", () => this.wake());
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#ping() : this.wake()));
    this.#pingFromNowOn();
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

  /** Until it is woken. */
  close() {
    clearTimeout(this.#retry);
    this.#stopWaiting();
    if (!this.#socket) return;
    this.#socket.onclose = null;
    this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** A phone that wakes or changes network keeps a socket that looks open and is not. */
  wake() {
    this.#failures = 0;
    // Even if the socket outlived a sleep, the countdowns stood still and need a fresh state.
    if (lag() - this.#lag > SLEEP_MS) this.#drop();
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#stopWaiting();
      this.#expectAnswer(ANSWER_ON_WAKING_MS);
      this.#ping();
    } else if (!this.#socket) {
      this.#open();
    }
  }

  #open() {
    clearTimeout(this.#retry);
    this.#lag = lag();
    let lastError = "";
    this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}${this.#path()}`);
    const wasHidden = document.hidden;
    this.#socket.onopen = () => document.hidden === wasHidden || this.#ping();
    this.#socket.onclose = ({ code }) => this.#drop(code === OVER_A_LIMIT ? lastError : "");
    this.#socket.onmessage = ({ data }) => {
      this.#stopWaiting();
      if (this.#timing.ifQuiet) this.#pingFromNowOn();
      const message = JSON.parse(data);
      if (message.type === "error") lastError = message.message;
      else this.#failures = 0;
      this.#listener.onMessage(message);
    };
    this.#expectAnswer();
  }

  /** It also says whether the page is in sight, since nobody is notified of what they are looking at. */
  #ping() {
    this.send({ type: "ping", hidden: document.hidden || undefined });
  }

  #pingFromNowOn() {
    clearInterval(this.#pings);
    this.#pings = window.setInterval(() => this.#ping(), this.#timing.ping);
  }

  #expectAnswer(patience = this.#timing.answer) {
    this.#silence ||= window.setTimeout(() => this.#drop(), patience);
  }

  #stopWaiting() {
    clearTimeout(this.#silence);
    this.#silence = 0;
  }

  /** @param {string} [refusal] */
  #drop(refusal) {
    if (!this.#socket) return;
    this.close();
    if (refusal) {
      this.#listener.onRefused(refusal);
      return;
    }
    // Jitter, so that a restarted server is not met by every page at once.
    const { firstRetry, maxRetry } = this.#timing;
    const pause = Math.min(maxRetry, firstRetry * 2 ** this.#failures++) * (1 - Math.random() / 2);
    this.#retry = window.setTimeout(() => this.#open(), pause);
    this.#listener.onLost();
  }
}
