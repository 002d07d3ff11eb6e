/** The table's sounds, synthesised so that there is nothing to download. */

/** @import {Cue, Tune} from "../types.js" */
import { preferred } from "./preferences.js";

/** @typedef {(audio: AudioContext) => void} Sound */

const VOLUME = 0.16;
const SILENT = 0.0001;

/** @type {Record<Cue, Sound>} */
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
  if (preferred("sound") !== "on" || !window.AudioContext) return null;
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
