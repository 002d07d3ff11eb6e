/** Mentiroso's decisions: which cards to put down and what to call them, a challenge, or the quartets. */

/** @import {Child, Drawing} from "../../types.js" */
/** @import {MentirosoScene} from "./types.js" */
import { cardButton } from "../../card_face.js";
import { JOKER, rankOf, sorted } from "../../cards.js";
import { button, classes, html } from "../../dom.js";
import { fill } from "../../wording.js";
import { middle, outOfPlay } from "./middle.js";
import { claimText, rankName, ranksOf } from "./ranks.js";

const MOST_CARDS = 3;
const ROOMY_HAND = 20;

/** @template T @param {T[]} items @param {T} item */
const toggled = (items, item) =>
  items.includes(item) ? items.filter((other) => other !== item) : [...items, item];

export class Board {
  /** @type {string[]} */
  #cards = [];
  /** The rank that the leader has named. @type {number | null} */
  #named = null;
  /** The quartets that the viewer would rather keep. @type {number[]} */
  #kept = [];

  /** @param {MentirosoScene} scene @returns {Drawing} */
  draw(scene) {
    return scene.view.actions.includes("discard") ? this.#discarding(scene) : this.#playing(scene);
  }

  /** @param {MentirosoScene} scene @returns {Drawing} */
  #playing(scene) {
    const { view, play } = scene;
    const cards = this.#cards;
    // Until the leader names a rank, it is that of the first card picked.
    const claim = view.claim ?? this.#named ?? cards.map(rankOf).find((rank) => rank !== JOKER) ?? null;
    const naming = view.claim === null && cards.length > 0;
    const ready = cards.length > 0 && claim !== null;
    const label = ready
      ? fill(gettext("Play “%(claim)s”"), { claim: claimText(cards.length, claim) })
      : gettext("Play");
    return {
      note: outOfPlay(view),
      felt: [naming ? this.#rankPicker(scene, claim) : middle(scene)],
      hand: [
        hand(scene, (card) => ({
          picked: cards.includes(card),
          allowed: cards.includes(card) || cards.length < MOST_CARDS,
          pick: () => {
            this.#cards = toggled(cards, card);
          },
        })),
      ],
      actions: [
        view.actions.includes("challenge") &&
          button(
            { class: "button primary", "data-key": "challenge" },
            () => play({ type: "challenge" }),
            gettext("Liar!"),
          ),
        button(
          { class: "button brass", "data-key": "play", disabled: !ready },
          () => play({ type: "play", cards, claim }),
          label,
        ),
      ],
      prompt: playPrompt(scene, naming, claim),
    };
  }

  /** @param {MentirosoScene} scene @param {number | null} claim */
  #rankPicker({ view, redraw }, claim) {
    const buttons = ranksOf(view.options.pack).map((rank) => {
      const attributes = {
        class: classes("button", view.discarded.includes(rank) && "out"),
        "aria-pressed": String(rank === claim),
        "aria-label": rankName(rank),
      };
      const name = () => {
        this.#named = rank;
        redraw();
      };
      return button(attributes, name, String(rank));
    });
    const question = gettext("What do you say they are?");
    return html(
      "div",
      { class: "middle naming", "data-key": "ranks", role: "group", "aria-label": question },
      html("p", {}, question),
      html("div", { class: `rank-picker pack-${view.options.pack}` }, ...buttons),
    );
  }

  /** @param {MentirosoScene} scene @returns {Drawing} */
  #discarding(scene) {
    const { view, play } = scene;
    const ranks = view.quartets.filter((rank) => !this.#kept.includes(rank));
    const count = ranks.length;
    const label = fill(ngettext("Discard %(count)s quartet", "Discard %(count)s quartets", count), { count });
    return {
      note: outOfPlay(view),
      felt: [middle(scene)],
      hand: [
        hand(scene, (card) => ({
          picked: ranks.includes(rankOf(card)),
          allowed: view.quartets.includes(rankOf(card)),
          pick: () => {
            this.#kept = toggled(this.#kept, rankOf(card));
          },
        })),
      ],
      actions: [
        button(
          { class: "button", "data-key": "keep" },
          () => play({ type: "discard", ranks: [] }),
          gettext("Keep all"),
        ),
        button(
          { class: "button brass", "data-key": "discard", disabled: count === 0 },
          () => play({ type: "discard", ranks }),
          label,
        ),
      ],
      prompt: gettext("Tap a quartet to discard it or keep it."),
    };
  }
}

/**
 * The viewer's cards, grouped by rank.
 * @param {MentirosoScene} scene
 * @param {(card: string) => {picked: boolean, allowed: boolean, pick: () => void}} offer
 * @returns {Child}
 */
function hand({ view, canMove, redraw }, offer) {
  const cards = sorted(view.hand);
  const draw = (/** @type {string} */ card) => {
    const { picked, allowed, pick } = offer(card);
    const onPress = () => {
      pick();
      redraw();
    };
    return cardButton(card, {
      picked,
      dimmed: canMove && !allowed,
      onPress: canMove && allowed ? onPress : null,
    });
  };
  const groups = [...new Set(cards.map(rankOf))].map((rank) =>
    html(
      "div",
      { class: "rank-group", "data-key": rank },
      ...cards.filter((card) => rankOf(card) === rank).map(draw),
    ),
  );
  const attributes = {
    class: classes("mentiroso-hand", cards.length > ROOMY_HAND && "crowded"),
    role: "group",
    "aria-label": gettext("Your cards"),
  };
  return html("div", attributes, ...groups);
}

/** @param {MentirosoScene} scene @param {boolean} naming @param {number | null} claim */
function playPrompt({ view }, naming, claim) {
  if (view.claim !== null) {
    return fill(gettext("Add one to three “%(ranks)s”, or call the lie."), { ranks: rankName(view.claim) });
  }
  if (!naming) return gettext("You lead: pick one to three cards.");
  if (claim !== null && view.discarded.includes(claim)) return gettext("Careful: that rank is out of play.");
  return gettext("Name any rank, true or not.");
}
