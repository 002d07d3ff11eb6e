/** Acts out Mentiroso's events, and says them aloud. */

/** @import {Discard, MentirosoEvent, MentirosoStage, Play} from "./types.js" */
import { cardBack, cardPicture } from "../../table/card_face.js";
import { html } from "../../table/dom.js";
import { cardCount, fill } from "../../table/wording.js";
import { discardText, playText, winText } from "./commentary.js";
import { showdown } from "./showdown.js";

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
