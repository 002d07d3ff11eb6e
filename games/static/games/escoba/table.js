/** Escoba at the table: tap a card in the hand, see its captures light up, pick among them, confirm. */

/** @import {Drawing, Game, Move} from "../../table/types.js" */
/** @import {EscobaEvent, EscobaScene, EscobaView, Play} from "./types.js" */
import { cardButton, cardStrip, sorted } from "../../table/cards.js";
import { button, classes, fill, html } from "../../table/dom.js";
import { bySite } from "../../table/recap.js";
import { wrappingName } from "../../table/seats.js";
import { fitted } from "./animation.js";
import { cheerFor } from "./commentary.js";
import { cardValue, escobas, pile } from "./scoring.js";

export { animate } from "./animation.js";
export { tell } from "./commentary.js";
export { scoreSheet } from "./scoring.js";

/** @type {Game<EscobaView, EscobaEvent>["newBoard"]} */
export const newBoard = () => new Board();

/** @type {Game<EscobaView, EscobaEvent>["seatFacts"]} */
export const seatFacts = (view, _seat, side) => [
  pile(view.captured[side] ?? 0),
  escobas(view.escobas[side] ?? 0),
];

export const tunes = { escoba: { pitches: [3, 7, 10, 15, 19], beat: 0.07 } };

/** @typedef {ReturnType<typeof progress>} Progress */

class Board {
  /** @type {Choice | null} */
  #choice = null;

  /** @param {EscobaScene} scene @returns {Drawing} */
  draw(scene) {
    const { view } = scene;
    const now = this.#choice && progress(view.legal, this.#choice);
    const stock = fill(ngettext("%(count)s card to deal", "%(count)s cards to deal", view.stock), {
      count: view.stock,
    });
    return {
      note: stock,
      felt: [this.#table(scene, now), lastRound(scene)],
      hand: [this.#hand(scene)],
      actions: [confirmation(scene, now)],
      prompt: prompt(now),
    };
  }

  /** @param {Move} move */
  suggest(move) {
    const { card, capture } = /** @type {Play} */ (move);
    this.#choice = { card, picked: capture };
  }

  /** @param {EscobaScene} scene @param {Choice | null} choice */
  #choose(scene, choice) {
    this.#choice = choice;
    scene.redraw();
  }

  /** @param {EscobaScene} scene */
  #hand(scene) {
    const cards = sorted(scene.view.hand).map((card) => {
      const picked = this.#choice?.card === card;
      const onPress = () => this.#choose(scene, picked ? null : begin(scene.view.legal, card));
      return cardButton(card, { picked, value: cardValue(card), onPress: scene.canMove ? onPress : null });
    });
    return html(
      "div",
      { class: "escoba-hand", role: "group", "aria-label": gettext("Your cards") },
      ...cards,
    );
  }

  /** @param {EscobaScene} scene @param {Progress | null} now */
  #table(scene, now) {
    const choice = this.#choice;
    const cards = scene.view.table.map((card) => {
      const lit = now?.candidates.has(card) ?? false;
      const pickable = choice && lit && now?.several && scene.canMove;
      return cardButton(card, {
        picked: choice?.picked.includes(card) ?? false,
        lit,
        dimmed: !lit && Boolean(now?.candidates.size),
        value: cardValue(card),
        onPress: pickable ? () => this.#choose(scene, toggled(choice, card)) : null,
      });
    });
    const attributes = {
      class: "escoba-table",
      "data-key": "spread",
      role: "group",
      "aria-label": gettext("Cards on the table"),
    };
    const empty = cards.length === 0 && html("p", {}, gettext("The table is empty."));
    return fitted(html("div", attributes, ...cards, empty));
  }
}

/** @param {Progress | null} now */
function prompt(now) {
  if (!now) return gettext("Pick a card from your hand.");
  if (now.candidates.size === 0) return gettext("That card captures nothing.");
  const total = now.values.reduce((sum, value) => sum + value);
  if (now.values.length === 1) return fill(gettext("Pick lit cards to get from %(total)s to 15."), { total });
  const sum = `${now.values.join(" + ")} = ${total}`;
  const missing = 15 - total;
  if (missing === 0) return sum;
  return fill(ngettext("%(sum)s, %(missing)s to go", "%(sum)s, %(missing)s more to go", missing), {
    sum,
    missing,
  });
}

/** @param {EscobaScene} scene @param {Progress | null} now */
function confirmation({ view, play }, now) {
  const move = now?.move;
  let label = gettext("Play");
  if (now) label = now.candidates.size > 0 ? gettext("Capture") : gettext("Leave on the table");
  if (move?.capture.length && move.capture.length === view.table.length) label = gettext("Capture: escoba!");
  return button(
    { class: "button brass", "data-key": "play", disabled: !move },
    () => move && play(move),
    label,
  );
}

/** A move in the making. The server lists what is legal; this only narrows that list down. @typedef {{card: string, picked: string[]}} Choice */

/** A card with only one move comes with that move's table cards picked. @param {Play[]} legal @param {string} card */
function begin(legal, card) {
  const [only, another] = legal.filter((move) => move.card === card);
  return { card, picked: only && !another ? only.capture : [] };
}

/** @param {Choice} choice @param {string} tableCard @returns {Choice} */
function toggled({ card, picked }, tableCard) {
  return {
    card,
    picked: picked.includes(tableCard) ? picked.filter((c) => c !== tableCard) : [...picked, tableCard],
  };
}

/** @param {Play[]} legal @param {Choice} choice */
function progress(legal, { card, picked }) {
  const moves = legal.filter((move) => move.card === card);
  const reachable = moves.filter((move) => picked.every((tableCard) => move.capture.includes(tableCard)));
  return {
    several: moves.length > 1,
    /** The table cards that can still be part of the capture. */
    candidates: new Set(reachable.flatMap((move) => move.capture)),
    /** The finished move, if the picked cards make one. */
    move: reachable.find((move) => move.capture.length === picked.length),
    values: [card, ...picked].map(cardValue),
  };
}

/** The latest play of each seat, since a captured card never lies on the table. @param {EscobaScene} scene */
function lastRound(scene) {
  const plays = scene.log.filter((event) => event.type === "play" || event.type === "opening");
  const lines = plays.slice(-scene.view.hand_sizes.length).map((event) => line(scene, event));
  const attributes = {
    class: classes("last-plays", scene.view.hand_sizes.length > 2 && "two-rows"),
    "aria-label": gettext("Last plays"),
  };
  return html("ol", attributes, ...lines);
}

/** @param {EscobaScene} scene @param {EscobaEvent} event */
function line({ nameOf, log }, event) {
  const { seat = 0, card, capture = [] } = event;
  const note = bySite(event);
  const cheer = cheerFor(event);
  return html(
    "li",
    { "data-key": log.indexOf(event) },
    html(
      "span",
      { class: "who" },
      wrappingName(nameOf(seat)),
      note && html("i", {}, note),
      cheer && html("b", {}, cheer),
    ),
    card ? cardStrip([card], cardValue) : html("span", { class: "visually-hidden" }, gettext("as dealer")),
    capture.length > 0 && html("span", { class: "takes", role: "img", "aria-label": gettext("takes") }, "+"),
    capture.length > 0 && cardStrip(capture, cardValue),
  );
}
