/** The game's big moment: the call, the cards turning one by one, the verdict, and the pile to its taker. */

/** @import {MentirosoStage, Reveal} from "./types.js" */
import { cardBack } from "../../table/card_face.js";
import { html } from "../../table/dom.js";
import { callText, revealText, upshotText } from "./commentary.js";
import { evidence, verdict } from "./middle.js";
import { passesFor } from "./ranks.js";

/** Milliseconds. The brisk beats fit in what the table lets an animation take from the viewer's turn. */
const BRISK = { call: 500, card: 280, verdict: 600 };
const LINGERING = { call: 850, card: 500, verdict: 1500 };
const MAX_FLYING = 8;

const FADE_IN = [{ opacity: 0 }, { opacity: 1 }];
const FADE_OUT = [{ opacity: 0 }];
const SLAM = [
  { opacity: 0, scale: 2.4 },
  { opacity: 1, scale: 0.92, offset: 0.7 },
  { opacity: 1, scale: 1 },
];
const EDGE_ON = { opacity: 0.5, scale: "0 1.1" };

/** @param {MentirosoStage} stage @param {Reveal} reveal */
export async function showdown(stage, reveal) {
  const { nameOf } = stage.scene;
  const { seat, turn } = stage.next;
  const beats = seat !== null && turn === seat ? BRISK : LINGERING;
  stage.announce(revealText(nameOf, reveal));

  const call = reveal.challenger === null ? gettext("Last cards!") : gettext("Liar!");
  const shout = html("p", { class: "shout" }, call);
  const cards = inSuspense(reveal).map((card) => ({ back: cardBack(), face: evidence(card, reveal.claim) }));
  const ending = html("div", { class: "ending" });
  const veil = stage.put(html("div", { class: "veil" }), stage.root);
  const panel = html(
    "div",
    { class: "showdown" },
    shout,
    html("p", {}, callText(nameOf, reveal)),
    html("div", { class: "turning" }, ...cards.map(({ back }) => back)),
    ending,
  );
  stage.put(panel, veil);

  stage.cue("challenge");
  for (const element of [veil, panel]) stage.animate(element, FADE_IN, 150);
  stage.animate(shout, SLAM, 280);
  await stage.pause(beats.call);

  for (const { back, face } of cards) {
    await stage.animate(back, [EDGE_ON], beats.card * 0.3);
    back.replaceWith(face);
    stage.animate(face, [EDGE_ON, { opacity: 1, scale: "1 1" }], beats.card * 0.3);
    await stage.pause(beats.card * 0.7);
  }

  ending.append(verdict(reveal), html("p", {}, upshotText(nameOf, reveal)));
  stage.cue(reveal.truthful ? "truth" : "lie");
  stage.animate(ending, SLAM, 250);
  await stage.pause(beats.verdict);

  if (reveal.taker === null) return;
  for (const element of [veil, panel]) stage.animate(element, FADE_OUT, 150);
  await handOver(stage, reveal.taker, reveal.taken);
}

/** The true cards first, so that a lie is kept for the end. @param {Reveal} reveal */
const inSuspense = ({ cards, claim }) =>
  [...cards].sort((a, b) => Number(passesFor(b, claim)) - Number(passesFor(a, claim)));

/** @param {MentirosoStage} stage @param {number} taker @param {number} taken */
async function handOver(stage, taker, taken) {
  const from = stage.find(".pile, .revealed");
  const to = taker === stage.next.seat ? stage.find(".own-hand") : stage.seat(taker);
  for (const old of stage.root.querySelectorAll(".middle, .tray, .thrown")) stage.animate(old, FADE_OUT, 0);
  const flights = Array.from({ length: Math.min(taken, MAX_FLYING) }, (_, index) => {
    const card = stage.put(html("div", { class: "taken" }, cardBack()), from);
    return stage.fly(card, to, { ms: 350 + index * 45, vanish: true });
  });
  await Promise.all(flights);
}
