/** The replay page: the live table, fed with a finished match's steps. */

import { byId } from "../table/dom.js";
import { followPreferences } from "../table/live/preferences.js";
import { loadGame, Table } from "../table/table.js";
import { setUpControls, showControls } from "./controls.js";
import { frameAt, withCardsUp } from "./frames.js";
import { handsFrom, loadReview, outline } from "./hands.js";
import { Moves } from "./moves.js";
import { placeInAddress } from "./place.js";
import { Player } from "./player.js";
import { setUpScores } from "./scores.js";

const page = byId("replay");

followPreferences();
const [game, review] = await Promise.all([loadGame(outline.state.game), loadReview()]);
const isUp = () => page.classList.contains("cards-up");
const table = new Table(byId("table"), withCardsUp(game, review, isUp), () => {});
if (outline.hands.length > 0) start();
else table.render(frameAt([], 0));

function start() {
  const goTo = (/** @type {number} */ move) => player.jump(move);
  const moves = new Moves(review, goTo);
  const markScores = setUpScores(goTo);
  /** @type {Player} */
  const player = new Player(table, handsFrom(page.dataset.url ?? ""), placeInAddress(), {
    onChange() {
      showControls(player);
      markScores(player.place.move);
    },
    onArrive(steps) {
      byId("error").textContent = "";
      page.classList.toggle("cards-up", player.place.cardsUp);
      moves.show(steps, player.place);
    },
    onFailure() {
      byId("error").textContent = gettext("That hand didn't load. Check your connection and try again.");
    },
  });
  setUpControls(player);
  player.go({});
}
