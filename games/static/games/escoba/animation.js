/** Escoba acted out: a card is laid on the table, its capture lights up, and only then goes to the pile. */

/** @import {EscobaEvent, EscobaStage} from "./types.js" */
import { cardButton } from "../../table/cards.js";
import { html, withVariables } from "../../table/dom.js";
import { cheerFor, commentary } from "./commentary.js";
import { broom, cardValue } from "./scoring.js";

/** @param {EscobaStage} stage @param {EscobaEvent} event */
export async function animate(stage, event) {
  const { type, seat = 0, card, capture = [], table = [], dealer = 0, leftovers } = event;
  const words = commentary(stage.scene, event);
  if (words) stage.announce(words);
  if (type === "deal" || type === "hand") stage.cue("deal");
  if (type === "hand") await rearrange(stage, table.map(faceUp), stage.seat(dealer), 400);
  if (card) await lay(stage, seat, card);
  if (capture.length > 0) await take(stage, seat, card ? [card, ...capture] : capture);
  if (leftovers?.cards.length && leftovers.side !== null) {
    await take(stage, stage.scene.sides[leftovers.side]?.[0] ?? 0, leftovers.cards);
  }
  const cheer = cheerFor(event);
  if (cheer) await celebrate(stage, seat, cheer);
}

/** @param {string} card */
const faceUp = (card) => cardButton(card, { picked: false, value: cardValue(card), onPress: null });

/** @param {EscobaStage} stage */
const lying = (stage) => [
  ...stage.find(".escoba-table").querySelectorAll(/** @type {"button"} */ ("button")),
];

/** @param {EscobaStage} stage @param {number} seat @param {string} card */
async function lay(stage, seat, card) {
  const held =
    stage.root.querySelector(`.escoba-hand [data-key="${card}"]`) ??
    stage.seat(seat).querySelector(".seat-fan > :last-child");
  stage.cue("play");
  const laid = rearrange(stage, [...lying(stage), faceUp(card)], held ?? stage.seat(seat), 320);
  held?.classList.add("played");
  await laid;
}

/** @param {EscobaStage} stage @param {number} seat @param {string[]} cards */
async function take(stage, seat, cards) {
  const taken = lying(stage).filter((card) => cards.includes(card.dataset.key ?? ""));
  const left = lying(stage).filter((card) => !taken.includes(card));
  for (const card of taken) card.classList.add("lit", "taken");
  for (const card of left) card.classList.add("dimmed");
  // The viewer knows what their own play takes.
  await stage.pause(seat === stage.scene.view.seat ? 200 : 600);
  stage.cue("capture");
  const pile = stage.seat(seat).querySelector(".won-pile") ?? stage.seat(seat);
  await Promise.all(taken.map((card) => stage.fly(card, pile, { vanish: true })));
  for (const card of left) card.classList.remove("dimmed");
  await rearrange(stage, left, pile, left.length > 0 ? 150 : 0);
}

/** @param {EscobaStage} stage @param {number} seat @param {string} cheer */
async function celebrate(stage, seat, cheer) {
  const sweeper = broom();
  const name = html("bdi", {}, stage.scene.nameOf(seat));
  const banner = html("div", { class: "escoba-cheer" }, sweeper, html("b", {}, cheer), name);
  stage.put(banner, stage.find(".escoba-table"));
  stage.cue("escoba");
  const strokes = [-25, 20, -25, 20, 0].map((angle) => ({
    rotate: `${angle}deg`,
    translate: `${-angle}% 0`,
  }));
  const burst = [
    { opacity: 0, scale: 0.4 },
    { opacity: 1, scale: 1.12, offset: 0.15 },
    { opacity: 1, scale: 1, offset: 0.3 },
    { opacity: 1, scale: 1, offset: 0.92 },
    { opacity: 0, scale: 1.15 },
  ];
  await Promise.all([stage.animate(banner, burst, 1100), stage.animate(sweeper, strokes, 1100)]);
}

/**
 * Tell the stylesheet how many columns one to four rows would need. It picks whichever gives the largest cards.
 * @param {HTMLElement} spread
 */
export function fitted(spread) {
  const count = Math.max(1, spread.childElementCount);
  const columns = [1, 2, 3, 4].map((rows) => [`columns-${rows}`, Math.ceil(count / rows)]);
  return withVariables(spread, Object.fromEntries(columns));
}

/**
 * Make `cards` the spread, sliding each from where it was. New ones come from `origin`.
 * @param {EscobaStage} stage @param {Element[]} cards @param {Element} origin @param {number} ms
 */
async function rearrange(stage, cards, origin, ms) {
  const starts = new Map(
    cards.map((card) => [card, (card.isConnected ? card : origin).getBoundingClientRect()]),
  );
  const spread = stage.find(".escoba-table");
  spread.replaceChildren(...cards);
  fitted(spread);
  const slides = [...starts].map(([card, from]) => {
    const to = card.getBoundingClientRect();
    const [x, y] = [
      from.x + from.width / 2 - to.x - to.width / 2,
      from.y + from.height / 2 - to.y - to.height / 2,
    ];
    const transform = `translate(${x}px, ${y}px) scale(${from.height / to.height})`;
    return { card, transform };
  });
  await Promise.all(
    slides.map(({ card, transform }) => stage.animate(card, [{ transform }, { transform: "none" }], ms)),
  );
}
