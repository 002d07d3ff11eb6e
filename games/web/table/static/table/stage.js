/** What a game acts its events out with, over the drawing of the position before them. */

/** @import {Cue, LogEntry, Scene, View} from "./types.js" */
import { html } from "./dom.js";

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
