/** Mentiroso's decisions: which cards to put down and what to call them, a challenge, or the quartets. */

/** @import {Drawing, Move} from "../../table/types.js" */
/** @import {MentirosoMove, MentirosoScene, MentirosoView} from "./types.js" */
import { cardButton } from "../../table/card_face.js";
import { cardsOfRank, JOKER, rankName, rankOf, ranksOf } from "../../table/cards.js";
import { button, classes, html } from "../../table/dom.js";
import { fill } from "../../table/wording.js";
import { hand } from "./hand.js";
import { lastRound, middle, outOfPlay } from "./middle.js";
import { passesFor } from "./ranks.js";

const MAX_CARDS = 3;

export class Board {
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
