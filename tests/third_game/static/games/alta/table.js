/** Alta's whole page: the cards shown so far, and a hand in which one tap plays a card. */

import { cardButton, cardPicture } from "../../table/cards.js";

export const newBoard = () => ({
  draw: ({ view, canMove, play }) => ({
    note: "",
    felt: view.table.map((card) => cardPicture(card)),
    hand: view.hand.map((card) =>
      cardButton(card, { picked: false, onPress: canMove ? () => play({ type: "play", card }) : null }),
    ),
    actions: [],
    prompt: "Show a card.",
  }),
});
