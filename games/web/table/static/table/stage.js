/** What a game acts its events out with, over the drawing of the position before them: motion, pace and sound. */

/** @import {Cue, Frame, LogEntry, Scene, Tune, View} from "./types.js" */
import { html } from "./dom.js";
import { isViewersTurn } from "./seats.js";

/** @param {HTMLElement} root @param {Cue} name */
export function cue(root, name) {
  root.dispatchEvent(new CustomEvent("table:cue", { bubbles: true, detail: { name } }));
}

/**
 * @template {View} [V=View]
 * @template {LogEntry} [E=LogEntry]
 */
export class Stage {
  /** Holds what `put` adds, and goes when the new position is drawn. */
  #layer = html("div", { class: "stage", "aria-hidden": "true" });
  /** @type {Animation[]} */
  #animations = [];
  #reduced = document.documentElement.dataset.motion === "reduced";

  /**
   * @param {object} parts
   * @param {HTMLElement} parts.root
   * @param {Scene<V, E>} parts.scene
   * @param {V} parts.next
   * @param {(ms: number) => number} parts.duration
   * @param {(text: string) => void} parts.announce
   */
  constructor({ root, scene, next, duration, announce }) {
    this.root = root;
    /** What is on show: the position before the events. */
    this.scene = scene;
    /** The view after all of them. */
    this.next = next;
    /** What so many milliseconds at the normal pace come to now. Every method here applies it. */
    this.duration = duration;
    /** Say a sentence to a screen reader. */
    this.announce = announce;
    root.append(this.#layer);
  }

  /** @param {Cue} name */
  cue(name) {
    cue(this.root, name);
  }

  /** A part of the drawing, or the whole table if it has none such. @param {string} selector */
  find(selector) {
    return /** @type {HTMLElement} */ (this.root.querySelector(selector) ?? this.root);
  }

  /** @param {number} seat */
  seat(seat) {
    return this.find(`[data-seat="${seat}"]`);
  }

  /** Lay a new element above the drawing. @param {HTMLElement} element @param {Element} over Its centre. */
  put(element, over) {
    const [x, y] = offset(this.#layer, over);
    this.#layer.append(element);
    element.style.setProperty("left", `calc(50% + ${x - element.offsetWidth / 2}px)`);
    element.style.setProperty("top", `calc(50% + ${y - element.offsetHeight / 2}px)`);
    return element;
  }

  /** On a stage that is cleared meanwhile it never ends, so nothing is acted over a newer drawing. @param {number} ms */
  async pause(ms) {
    const duration = this.duration(ms);
    if (duration > 0)
      await new Promise((done) => setTimeout(() => this.#layer.isConnected && done(null), duration));
  }

  /**
   * The last keyframe holds until the new position is drawn. With reduced motion only the opacity changes.
   * @param {Element} element @param {Keyframe[]} keyframes @param {number} ms
   */
  async animate(element, keyframes, ms) {
    const calm = keyframes.map(({ opacity, offset }) => ({
      offset,
      ...(opacity !== undefined && { opacity }),
    }));
    this.#run(element, this.#reduced ? calm : keyframes, this.duration(ms));
    await this.pause(ms);
  }

  /**
   * Move an element's centre to that of another. With reduced motion it jumps there, or fades where it is.
   * @param {HTMLElement} element @param {Element} to
   * @param {{ms?: number, vanish?: boolean}} [options] `vanish` shrinks it away as it arrives.
   */
  async fly(element, to, { ms = 350, vanish = false } = {}) {
    const [x, y] = offset(element, to);
    const [left = 0, top = 0] = getComputedStyle(element).translate.split(" ").map(pixels);
    const translate = `${left + x}px ${top + y}px`;
    if (vanish)
      return this.animate(
        element,
        [
          { opacity: 1, offset: 0.8 },
          { translate, scale: 0.35, opacity: 0 },
        ],
        ms,
      );
    this.#run(element, [{ translate }], this.#reduced ? 0 : this.duration(ms));
    await this.pause(ms);
  }

  /** Undo all that was done to the drawing. */
  clear() {
    for (const animation of this.#animations) animation.cancel();
    this.#layer.remove();
  }

  /** @param {Element} element @param {Keyframe[]} keyframes @param {number} duration */
  #run(element, keyframes, duration) {
    this.#animations.push(element.animate(keyframes, { duration, fill: "forwards", easing: "ease-in-out" }));
  }
}

/** @param {string} length */
const pixels = (length) => (length.endsWith("px") ? Number.parseFloat(length) : 0);

/** From the centre of one element to that of another. @param {Element} from @param {Element} to */
function offset(from, to) {
  const [a, b] = [from.getBoundingClientRect(), to.getBoundingClientRect()];
  return /** @type {const} */ ([
    b.x + b.width / 2 - a.x - a.width / 2,
    b.y + b.height / 2 - a.y - a.height / 2,
  ]);
}

/** @type {Record<string, number>} */
const SCALES = { slow: 1.6, normal: 1, fast: 0.5, instant: 0 };

/** The most that animations take from the viewer's turn. */
const PATIENCE_MS = 2400;
/** The first turn of a hand has ten seconds more. */
const NEW_HAND_PATIENCE_MS = 5000;

/**
 * How long an animation takes: as the viewer prefers, unless that would keep them from the game.
 * @param {number} ms At the normal pace. @param {Frame[]} queue The frame being acted out, and those behind it.
 */
export function paced(ms, queue) {
  const newest = queue.at(-1);
  if (!newest || document.hidden) return 0;
  const backlog = new Set(queue.map(({ state }) => state.version)).size;
  const wanted = (ms * (SCALES[document.documentElement.dataset.pace ?? ""] ?? 1)) / backlog;
  if (!isViewersTurn(newest.state)) return wanted;
  const { state, since } = queue.find((frame) => frame.state.version === newest.state.version) ?? newest;
  const patience = state.events.some(({ type }) => type === "hand") ? NEW_HAND_PATIENCE_MS : PATIENCE_MS;
  // No step takes all that is left, so the later ones are still seen.
  return Math.max(0, Math.min(wanted, (since + patience - performance.now()) * 0.7));
}

/** @typedef {(audio: AudioContext) => void} Sound */

const VOLUME = 0.16;
const SILENT = 0.0001;

/** Synthesised, so that there is nothing to download. @type {Record<Cue, Sound>} */
const sounds = {
  turn: tune({ pitches: [7, 12], beat: 0.11, wave: "sine" }),
  deal: rustle(5, 2600),
  play: rustle(1, 1500),
  capture: rustle(3, 1900),
  win: tune({ pitches: [3, 7, 10, 15, 10, 15], beat: 0.14 }),
  lose: tune({ pitches: [0, -4, -7, -12], beat: 0.22, wave: "sine" }),
};

/** @type {AudioContext | null} */
let context = null;

/** @param {Record<Cue, Tune>} tunes The game's own. */
export function setUpSounds(tunes = {}) {
  for (const [name, notes] of Object.entries(tunes)) sounds[name] = tune(notes);
  // Browsers allow sound only after a touch or a key, and a phone takes it away again when it locks.
  for (const type of ["click", "keydown"]) document.addEventListener(type, wake, { capture: true });
  document.addEventListener("table:cue", (event) => sound(/** @type {CustomEvent} */ (event).detail.name));
}

/** @param {string} name */
export function sound(name) {
  const audio = wake();
  // What is given to a suspended context would all sound at once, later.
  if (audio?.state === "running") sounds[name]?.(audio);
}

function wake() {
  if (document.documentElement.dataset.sound !== "on" || !window.AudioContext) return null;
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => {});
  return context;
}

/** @param {Tune} tune @returns {Sound} */
function tune({ pitches, beat, wave: type = "triangle" }) {
  return (audio) => {
    for (const [index, pitch] of pitches.entries()) {
      const note = new OscillatorNode(audio, { type, frequency: 440 * 2 ** (pitch / 12) });
      strike(note, note, index * beat, 0.45);
    }
  };
}

/** Cards on felt: short bursts of filtered noise. @param {number} cards @param {number} frequency @returns {Sound} */
function rustle(cards, frequency) {
  return (audio) => {
    const buffer = audio.createBuffer(1, audio.sampleRate / 8, audio.sampleRate);
    buffer.getChannelData(0).set(Array.from({ length: buffer.length }, () => Math.random() * 2 - 1));
    for (let card = 0; card < cards; card++) {
      const noise = new AudioBufferSourceNode(audio, { buffer });
      const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 0.5 });
      strike(noise, noise.connect(filter), card * 0.07, 0.12);
    }
  };
}

/**
 * Sound `source` through `output`, with a sharp attack and a fading tail.
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output
 * @param {number} delay In seconds.
 * @param {number} length In seconds.
 */
function strike(source, output, delay, length) {
  const { context: audio } = source;
  const start = audio.currentTime + delay;
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain.setValueAtTime(SILENT, start);
  envelope.gain.exponentialRampToValueAtTime(VOLUME, start + 0.008);
  envelope.gain.exponentialRampToValueAtTime(SILENT, start + length);
  output.connect(envelope).connect(audio.destination);
  source.start(start);
  source.stop(start + length);
}
