/** For a player who comes back to a slow match: what has happened since their last move. */

/** @import {Child, Game, LogEntry, Recap, Scene, View} from "./types.js" */
import { button, classes, fill, html } from "./dom.js";

/**
 * The recap after a later state. A move that the viewer made starts it afresh.
 * @param {Recap} recap @param {LogEntry[]} events @param {boolean} answered Whether they had sent one.
 * @returns {Recap}
 */
export function continued({ own, since }, events, answered) {
  const moved = answered && events.length > 0 && !bySite(events[0]);
  return moved ? { own: events, since: [] } : { own, since: [...since, ...events] };
}

/** A first deal is no news: the table shows it. @param {Recap} recap */
export const hasNews = ({ since }) => since.some(({ type }) => type !== "hand");

/** Why the site made a move, if it did. @param {LogEntry} [event] */
export function bySite({ auto, forced } = { type: "" }) {
  if (forced) return gettext("(only move)");
  return auto ? gettext("(automatic)") : null;
}

/**
 * It lies where a score sheet does, so the hand and the moves stay in reach.
 * @param {Game} game @param {Scene<View, LogEntry>} scene @param {Recap} recap
 * @param {{close: () => void, openSheet: () => void} | null} controls Null once the match is over.
 */
export function recapSheet(game, scene, { own, since }, controls) {
  const title = own.length > 0 ? gettext("Since your last move") : gettext("Since the deal");
  const lastScore = [...own, ...since].findLast(({ type }) => type === "score");
  const entry = (/** @type {LogEntry} */ event) => {
    const told = game.tell?.(scene, event) ?? [];
    const note = bySite(event);
    return html(
      "li",
      { class: classes(`recap-${event.type}`, own.includes(event) && "own") },
      told.length > 0 && html("p", {}, ...told, note && html("i", {}, ` ${note}`)),
      ...(event === lastScore ? handScore(game, scene) : []),
    );
  };
  const reminder = controls ? (game.reminder?.(scene) ?? []) : [];
  return html(
    "section",
    { class: "score-sheet recap paper", "data-key": "recap", "aria-label": title, tabindex: 0 },
    html(
      "header",
      {},
      html("h2", {}, title),
      controls && button({ class: "small-button recap-toggle" }, controls.close, gettext("Close")),
    ),
    html("ol", {}, ...[...own, ...since].map(entry).filter((item) => item.hasChildNodes())),
    controls && since.length === 0 && html("p", { class: "muted" }, gettext("Nobody has moved since.")),
    controls &&
      !lastScore &&
      scene.view.last_hand &&
      html("p", {}, button({ class: "small-button" }, controls.openSheet, gettext("Last hand"))),
    reminder.length > 0 && html("footer", {}, ...reminder),
  );
}

/** @param {Game} game @param {Scene<View, LogEntry>} scene @returns {Child[]} */
function handScore(game, scene) {
  const title = fill(gettext("Score of hand %(number)s"), { number: scene.view.last_hand?.number ?? 0 });
  return [html("h3", {}, title), ...(game.scoreSheet?.(scene) ?? [])];
}

/** The news as a screen reader hears it, with the cards by name. @param {Element} sheet */
export function spoken(sheet) {
  const parts = sheet.querySelectorAll("h2, li:not(.own) > p, footer > p");
  const copies = html("div", {}, ...[...parts].flatMap((part) => [part.cloneNode(true), "\n"]));
  for (const card of copies.querySelectorAll('[role="img"]')) card.replaceWith(`${card.ariaLabel}, `);
  return copies.textContent ?? "";
}
