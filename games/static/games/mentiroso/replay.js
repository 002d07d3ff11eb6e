/** Mentiroso, as the replay and the deal check see it. */

/** @import {MentirosoEvent, MentirosoScene, MentirosoView} from "./types.js" */
/** @import {Names, Note, Options, Step} from "../../replay/types.js" */
/** @typedef {{seat: number, cards: string[], truthful: boolean}} Laid */
/** @typedef {MentirosoView & {face_up: {pile: Laid[]}}} OpenView */
import { cardStrip, JOKER, packOf, rankName, rankOf } from "../../table/cards.js";
import { classes, fill, html } from "../../table/dom.js";
import { callText, discardText, playText, verdictText } from "./commentary.js";

/** @param {Names} names @param {MentirosoEvent} event */
export function describe({ nameOf }, event) {
  if (event.type === "play") return playText(nameOf, event);
  if (event.type === "reveal") return `${callText(nameOf, event)} ${verdictText(event)}`;
  return event.type === "discard" ? discardText(nameOf, event) : "";
}

/** Suits mean nothing, so a hand of any size is its ranks and how many of each. @param {string[]} cards */
export function openHand(cards) {
  const ranks = [...new Set(cards.map(rankOf))].map((rank) => {
    const count = cards.filter((card) => rankOf(card) === rank).length;
    return html(
      "span",
      { class: "open-rank", role: "img", "aria-label": `${rankName(rank)}: ${count}` },
      rank === JOKER ? "★" : String(rank),
      count > 1 && html("small", {}, `×${count}`),
    );
  });
  return html("span", { class: "open-hand" }, ...ranks);
}

/** The pile, play by play, with the latest first. @param {MentirosoScene} scene */
export function openFelt({ view, nameOf }) {
  const plays = /** @type {OpenView} */ (view).face_up.pile.map(({ seat, cards, truthful }) =>
    html(
      "li",
      { class: classes(!truthful && "lie") },
      html("bdi", {}, nameOf(seat)),
      cardStrip(cards),
      html("b", {}, truthful ? gettext("True") : gettext("A lie")),
    ),
  );
  const attributes = {
    class: "open-pile",
    tabindex: 0,
    "aria-label": gettext("The pile, latest play first"),
  };
  return html("ol", attributes, ...plays.reverse());
}

/**
 * Only a round's latest play can be doubted, so a lie has got through once another play covers it.
 * @param {Step<OpenView, MentirosoEvent>} step @param {Step<OpenView, MentirosoEvent>} [next] @returns {Note[]}
 */
export function notes({ view, events: [event, after] }, next) {
  if (event?.type !== "play") return [];
  // A player's last cards are turned up at once, and never lie on the pile.
  const laid = after?.type === "reveal" ? after : view.face_up.pile.at(-1);
  if (!laid) return [];
  const answer = after ?? next?.events[0];
  const marked = !laid.truthful && answer?.type === "play";
  let words = laid.truthful ? gettext("True") : gettext("A lie");
  if (marked) words = gettext("A lie that got through");
  else if (!laid.truthful && answer?.type === "reveal") words = gettext("A lie, caught");
  return [{ content: [cardStrip(laid.cards), html("b", {}, words)], marked }];
}

/** @param {number} count */
export const markedLabel = (count) => fill(gettext("Only the lies that got through (%(count)s)"), { count });

/** @param {Options} options */
export function dealing({ pack = 40, jokers }) {
  const cards = [...packOf(pack), ...(jokers ? ["j1", "j2", "j3", "j4"] : [])];
  return { pack: cards, each: cards.length, table: 0 };
}
