/** Acts out Mentiroso's events, and says them aloud. */

/** @import {Discard, MentirosoEvent, MentirosoStage, Play, Reveal} from "./types.js" */
import { cardBack, cardPicture } from "../../table/cards.js";
import { cardCount, fill, html } from "../../table/dom.js";
import { callText, discardText, playText, revealText, upshotText, winText } from "./commentary.js";
import { evidence, passesFor, verdict } from "./middle.js";

/** @param {MentirosoStage} stage @param {MentirosoEvent} event */
export async function animate(stage, event) {
  if (event.type === "play") await putDown(stage, event);
  else if (event.type === "reveal") await showdown(stage, event);
  else if (event.type === "discard") await discard(stage, event);
  else if (event.type === "score") stage.announce(winText(stage.scene.nameOf, event));
  else stage.cue("deal");
}

/** @param {MentirosoStage} stage @param {Play} play */
async function putDown(stage, play) {
  const { view, nameOf } = stage.scene;
  const pile = fill(gettext("Pile: %(cards)s"), { cards: cardCount(view.pile + play.count) });
  const left = cardCount((view.hand_sizes[play.seat] ?? 0) - play.count);
  stage.announce(
    `${playText(nameOf, play)} ${fill(gettext("In hand: %(cards)s"), { cards: left })}. ${pile}.`,
  );
  stage.cue("play");

  const own = play.seat === view.seat;
  const cards = html("div", { class: "thrown pile-top" }, ...Array.from({ length: play.count }, cardBack));
  stage.put(cards, own ? stage.find(".tray:has(button), .own-hand") : stage.seat(play.seat));
  for (const old of stage.root.querySelectorAll(".tray, .account, .revealed")) {
    stage.animate(old, [{ opacity: 0 }], 120);
  }
  await stage.fly(cards, stage.find(".pile, .revealed"));
}

/** @param {MentirosoStage} stage @param {Discard} event */
async function discard(stage, event) {
  stage.announce(discardText(stage.scene.nameOf, event));
  if (event.ranks.length === 0) return;
  stage.cue("capture");
  const quartet = (/** @type {number} */ rank) =>
    html("div", {}, ...[..."oceb"].map((suit) => cardPicture(`${rank}${suit}`)));
  const shown = html("div", { class: "quartets" }, ...event.ranks.map(quartet));
  stage.put(shown, stage.seat(event.seat));
  stage.animate(stage.find(".middle"), [{ opacity: 0 }], 200);
  await stage.fly(shown, stage.find(".middle"));
  await stage.pause(700);
  await stage.fly(shown, stage.find(".out-of-play"), { vanish: true });
}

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

/**
 * The game's big moment: the call, the cards turning one by one, the verdict, and the pile to its taker.
 * @param {MentirosoStage} stage @param {Reveal} reveal
 */
async function showdown(stage, reveal) {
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
