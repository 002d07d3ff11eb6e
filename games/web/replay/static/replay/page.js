/** The replay page: the live table, fed with a finished match's steps. */

import { byId } from "../table/dom.js";
import { followPreferences } from "../table/storage.js";
import { loadGame, Table } from "../table/table.js";
import { setUpControls, showControls } from "./controls.js";
import { frameAt, withCardsUp } from "./frames.js";
import { loadCoach, loadLens } from "./game.js";
import { handsFrom, outline } from "./hands.js";
import { Moves } from "./moves.js";
import { placeInAddress } from "./place.js";
import { Player } from "./player.js";
import { ReviewPanel, withAdvice } from "./review.js";
import { setUpScores } from "./scores.js";

const page = byId("replay");

followPreferences();
const [game, lens, coach] = await Promise.all([
  loadGame(outline.state.game),
  loadLens(page.dataset.lens),
  loadCoach(page.dataset.coach),
]);
if (outline.hands.length > 0) start();
else new Table(byId("table"), game, () => {}).render(frameAt([], 0));

function start() {
  const review = new ReviewPanel(coach, (change) => {
    if ("move" in change) player.playing = false;
    player.go(change);
  });
  const remarkOn = (/** @type {number} */ move) => review.remarkOn(move);
  const isUp = () => page.classList.contains("cards-up");
  const table = new Table(byId("table"), withCardsUp(withAdvice(game, review), lens, isUp), () => {});
  const goTo = (/** @type {number} */ move) => player.jump(move);
  const moves = new Moves(lens, goTo, (move) => coach.notes(remarkOn(move), remarkOn(move + 1)));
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
      moves.show(steps, player.place, review.isWritten);
      review.show(player.place);
    },
    onFailure() {
      byId("error").textContent = gettext("That hand didn't load. Check your connection and try again.");
    },
  });
  setUpControls(player);
  player.go({});
}
