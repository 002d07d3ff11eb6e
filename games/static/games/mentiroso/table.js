/** Mentiroso at the table: which cards to put down and what to call them, a challenge, or the quartets. */

/** @import {Drawing, Game, Move} from "../../table/types.js" */
/** @import {MentirosoEvent, MentirosoMove, MentirosoScene, MentirosoView} from "./types.js" */
import {
  cardButton,
  cardPicture,
  cardsOfRank,
  JOKER,
  rankName,
  rankOf,
  ranksOf,
  sorted,
} from "../../table/cards.js";
import { button, cardCount, classes, fill, html } from "../../table/dom.js";
import { lastRound, middle, outOfPlay, passesFor } from "./middle.js";

export { animate } from "./animation.js";
export { reminder, scoreSheet, tell } from "./commentary.js";

/** @type {Game<MentirosoView, MentirosoEvent>["newBoard"]} */
export const newBoard = () => new Board();

/** @type {Game<MentirosoView, MentirosoEvent>["seatFacts"]} */
export const seatFacts = (view, seat) => [cardCount(view.hand_sizes[seat] ?? 0)];

export const tunes = {
  challenge: { pitches: [-14, -14, -8], beat: 0.12 },
  lie: { pitches: [-2, -3, -4, -9], beat: 0.13 },
  truth: { pitches: [3, 10, 15], beat: 0.1 },
};

const MAX_CARDS = 3;

class Board {
  /** @type {string[]} */
  #cards = [];
  /** The rank that the leader has named. @type {number | null} */
  #named = null;
  /** The quartets to discard, once that is no longer all of them. @type {number[] | null} */
  #quartets = null;
  /** The move that a hint has prepared, until the viewer changes it. @type {MentirosoMove | null} */
  #hint = null;

  /** @param {MentirosoScene} scene @returns {Drawing} */
  draw(scene) {
    const decision = scene.view.actions.includes("discard") ? this.#discarding(scene) : this.#playing(scene);
    return { ...decision, note: "", felt: [lastRound(scene), outOfPlay(scene.view), ...decision.felt] };
  }

  /** @param {Move} suggested */
  suggest(suggested) {
    const move = /** @type {MentirosoMove} */ (suggested);
    this.#hint = move;
    this.#cards = move.type === "play" ? move.cards : [];
    this.#named = move.type === "play" ? move.claim : null;
    this.#quartets = move.type === "discard" ? move.ranks : null;
  }

  /** @param {MentirosoScene} scene @returns {Omit<Drawing, "note">} */
  #playing(scene) {
    const { view, play, canMove } = scene;
    const cards = this.#cards;
    // Until the leader names a rank, it is that of the first card picked.
    const claim = view.claim ?? this.#named ?? cards.map(rankOf).find((rank) => rank !== JOKER) ?? null;
    const naming = canMove && view.claim === null && cards.length > 0;
    const ready = cards.length > 0 && claim !== null;
    const label = ready
      ? fill(gettext("Play “%(claim)s”"), { claim: cardsOfRank(cards.length, claim) })
      : gettext("Play");
    return {
      felt: [naming ? this.#rankPicker(scene, claim) : middle(scene), this.#tray(scene)],
      hand: [hand(view.hand, (_, held) => this.#offerCards(scene, held))],
      actions: [
        view.actions.includes("challenge") &&
          button(
            {
              class: classes("button primary", this.#hint?.type === "challenge" && "suggested"),
              "data-key": "challenge",
            },
            () => play({ type: "challenge" }),
            gettext("Liar!"),
          ),
        button(
          {
            class: classes("button brass", this.#hint?.type === "play" && "suggested"),
            "data-key": "play",
            disabled: !ready,
          },
          () => play({ type: "play", cards, claim }),
          label,
        ),
      ],
      prompt: this.#prompt(view, claim),
    };
  }

  /**
   * Each press takes one more card from a stack. When it can give no more, a press puts them back.
   * @param {MentirosoScene} scene @param {string[]} held
   */
  #offerCards(scene, held) {
    const cards = this.#cards;
    const { claim } = scene.view;
    const lifted = held.filter((card) => cards.includes(card));
    const next = cards.length < MAX_CARDS ? held.findLast((card) => !cards.includes(card)) : undefined;
    const allowed = next !== undefined || lifted.length > 0;
    const press = () =>
      this.#pick(scene, next ? [...cards, next] : cards.filter((card) => !held.includes(card)));
    return {
      lifted,
      lit: scene.canMove && allowed && claim !== null && held.some((card) => passesFor(card, claim)),
      dimmed: scene.canMove && !allowed,
      onPress: scene.canMove && allowed ? press : null,
    };
  }

  /** @param {MentirosoScene} scene @param {string[]} cards */
  #pick({ redraw }, cards) {
    this.#cards = cards;
    this.#hint = null;
    if (cards.length === 0) this.#named = null;
    redraw();
  }

  /** The cards about to be played. A press takes one back. @param {MentirosoScene} scene */
  #tray(scene) {
    if (scene.view.seat === null) return null;
    const slots = Array.from({ length: MAX_CARDS }, (_, index) => {
      const card = this.#cards[index];
      if (!card) return html("span", { class: "slot" });
      const others = this.#cards.filter((other) => other !== card);
      return cardButton(card, {
        picked: true,
        onPress: scene.canMove ? () => this.#pick(scene, others) : null,
      });
    });
    const attributes = {
      class: classes("tray", !scene.view.actions.includes("play") && "idle"),
      "data-key": "tray",
      role: "group",
      "aria-label": gettext("Cards to play"),
    };
    return html("div", attributes, ...slots);
  }

  /** @param {MentirosoScene} scene @param {number | null} claim */
  #rankPicker({ view, redraw }, claim) {
    const buttons = ranksOf(view.options.pack).map((rank) => {
      const out = view.discarded.includes(rank);
      const ranks = rankName(rank);
      const attributes = {
        class: classes("button", out && "out"),
        "aria-pressed": String(rank === claim),
        "aria-label": out ? fill(gettext("%(ranks)s, out of play"), { ranks }) : ranks,
      };
      const name = () => {
        this.#named = rank;
        this.#hint = null;
        redraw();
      };
      return button(attributes, name, String(rank));
    });
    const question = gettext("What do you say they are?");
    const warning =
      claim !== null &&
      view.discarded.includes(claim) &&
      fill(gettext("Careful: no %(ranks)s are left in play."), { ranks: rankName(claim) });
    return html(
      "div",
      { class: "middle naming", "data-key": "ranks", role: "group", "aria-label": question },
      html(
        "p",
        { class: classes("question", warning && "warning"), "aria-live": "polite" },
        warning || question,
      ),
      html("div", { class: `rank-picker pack-${view.options.pack}` }, ...buttons),
    );
  }

  /** @param {MentirosoView} view @param {number | null} claim */
  #prompt(view, claim) {
    if (this.#hint?.type === "challenge") return gettext("Hint: call the lie.");
    if (view.claim !== null) {
      const sentence = view.discarded.includes(view.claim)
        ? gettext("No %(ranks)s are left in play.")
        : gettext("Add one to three “%(ranks)s”, or call the lie.");
      return fill(sentence, { ranks: rankName(view.claim) });
    }
    if (this.#cards.length === 0) return gettext("You lead: pick one to three cards.");
    return claim === null
      ? gettext("A joker is any rank: name one.")
      : gettext("Name any rank, true or not.");
  }

  /** @param {MentirosoScene} scene @returns {Omit<Drawing, "note">} */
  #discarding(scene) {
    const { view, play, canMove, redraw } = scene;
    const ranks = this.#quartets ?? view.quartets;
    const count = ranks.length;
    const hinted = this.#hint !== null;
    const label = fill(ngettext("Discard %(count)s quartet", "Discard %(count)s quartets", count), { count });
    const offer = (/** @type {number} */ rank) => {
      if (!view.quartets.includes(rank)) return { dimmed: canMove, onPress: null };
      const pressed = ranks.includes(rank);
      const toggle = () => {
        this.#quartets = pressed ? ranks.filter((other) => other !== rank) : [...ranks, rank];
        this.#hint = null;
        redraw();
      };
      return { pressed, onPress: canMove ? toggle : null };
    };
    return {
      felt: [middle(scene)],
      hand: [hand(view.hand, offer)],
      actions: [
        button(
          { class: classes("button", hinted && count === 0 && "suggested"), "data-key": "keep" },
          () => play({ type: "discard", ranks: [] }),
          gettext("Keep all"),
        ),
        button(
          {
            class: classes("button brass", hinted && count > 0 && "suggested"),
            "data-key": "discard",
            disabled: count === 0,
          },
          () => play({ type: "discard", ranks }),
          label,
        ),
      ],
      prompt: gettext("Tap a quartet to discard it or keep it."),
    };
  }
}

/** So few stacks make one row of larger cards. */
const FEW = 5;

/**
 * How a stack looks, and what pressing it does.
 * @typedef {object} Offer
 * @property {string[]} [lifted] Its cards that have been picked, and are drawn elsewhere.
 * @property {boolean} [pressed] For a stack that is chosen whole.
 * @property {boolean} [lit]
 * @property {boolean} [dimmed]
 * @property {(() => void) | null} onPress
 */

/**
 * The viewer's hand, as one stack for each rank. Suits mean nothing in this game, so a whole stack is one
 * button, and a hand of any size is at most thirteen of them: two rows that a thumb can hit.
 * @param {string[]} cards @param {(rank: number, cards: string[]) => Offer} offer
 */
function hand(cards, offer) {
  const held = sorted(cards);
  const stacks = [...new Set(held.map(rankOf))].map((rank) => {
    const cardsOfRank = held.filter((card) => rankOf(card) === rank);
    return stack(rank, cardsOfRank, offer(rank, cardsOfRank));
  });
  const layout = stacks.length <= FEW ? "few" : `columns-${Math.ceil(stacks.length / 2)}`;
  const attributes = {
    class: `mentiroso-hand ${layout}`,
    role: "group",
    "aria-label": gettext("Your cards"),
  };
  return html("div", attributes, ...stacks);
}

/** @param {number} rank @param {string[]} cards @param {Offer} offer */
function stack(rank, cards, { lifted = [], pressed, lit = false, dimmed = false, onPress }) {
  const left = cards.filter((card) => !lifted.includes(card));
  const label =
    lifted.length > 0
      ? gettext("%(ranks)s: %(picked)s of %(count)s picked")
      : gettext("%(ranks)s: you hold %(count)s");
  const attributes = {
    class: classes("rank-stack", lit && "lit", dimmed && "dimmed"),
    "data-key": rank,
    "aria-label": fill(label, { ranks: rankName(rank), count: cards.length, picked: lifted.length }),
    "aria-pressed": pressed === undefined ? null : String(pressed),
    // Not `disabled`, which would drop the focus at the end of every turn.
    "aria-disabled": onPress ? null : "true",
  };
  return button(
    attributes,
    () => onPress?.(),
    html(
      "span",
      { class: "stack-cards", "aria-hidden": "true" },
      ...left.map((card) => cardPicture(card)),
      left.length > 1 && html("b", { class: "stack-count" }, `×${left.length}`),
    ),
  );
}
