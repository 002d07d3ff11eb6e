/** The review on the table: before a mistake, its player's view says what was wrong and picks a better move. */

/** @import {Game} from "../../table/types.js" */
/** @import {Coach, Remark, Step} from "../types.js" */
import { html } from "../../table/dom.js";

/** @param {Game} game @param {Coach} coach @param {(move: number) => Remark | undefined} remarkOn @returns {Game} */
export const withAdvice = (game, coach, remarkOn) => ({
  ...game,
  newBoard: () => ({
    draw(scene) {
      const board = game.newBoard();
      const remark = remarkOn(/** @type {Step["view"]} */ (scene.view).move + 1);
      const advice = remark?.seat === scene.view.seat && coach.advice(remark);
      if (!advice) return board.draw(scene);
      if (advice.better) board.suggest?.(advice.better, scene);
      const drawing = board.draw(scene);
      const card = html(
        "div",
        { class: "advice paper", "data-key": "advice", role: "note" },
        html("p", { class: "advice-head" }, html("b", {}, advice.title), ...(advice.comparison ?? [])),
        html("p", {}, advice.reason),
      );
      return { ...drawing, felt: [...drawing.felt, card] };
    },
  }),
});
