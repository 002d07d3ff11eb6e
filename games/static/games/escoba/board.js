/** Escoba's cards: tap one in the hand, see its captures light up, pick among them, confirm. */

/** @import {Drawing, Move} from "../../table/types.js" */
/** @import {Choice} from "./choice.js" */
/** @import {EscobaScene, Play} from "./types.js" */
/** @typedef {ReturnType<typeof progress>} Progress */
import { cardButton } from "../../table/card_face.js";
import { sorted } from "../../table/cards.js";
import { button, html } from "../../table/dom.js";
import { fill } from "../../table/wording.js";
import { begin, cardValue, progress, toggled } from "./choice.js";
import { lastRound } from "./last_round.js";
import { fitted } from "./spread.js";

export class Board {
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
