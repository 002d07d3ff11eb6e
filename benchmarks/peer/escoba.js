/** Two-seat Escoba for boardgame.io, with Tapete's default rules and the same facts in each view. */

import { INVALID_MOVE } from "boardgame.io/dist/cjs/core.js";

const SUITS = ["o", "c", "e", "b"];
const PACK = [1, 2, 3, 4, 5, 6, 7, 10, 11, 12].flatMap((rank) => SUITS.map((suit) => `${rank}${suit}`));
/** The ranks that count for the prime, worst first. Figures come below them all. */
const PRIME_ORDER = [2, 3, 4, 5, 1, 6, 7];

/** @param {string} card */
const rank = (card) => Number.parseInt(card, 10);
/** @param {string} card */
const value = (card) => (rank(card) <= 7 ? rank(card) : rank(card) - 2);
/** @param {string[]} cards */
const total = (cards) => cards.reduce((sum, card) => sum + value(card), 0);

/** @param {string[]} cards @param {number} wanted @returns {string[][]} */
function subsets(cards, wanted) {
  return cards.flatMap((card, index) => {
    const missing = wanted - value(card);
    if (missing <= 0) return missing ? [] : [[card]];
    return subsets(cards.slice(index + 1), missing).map((rest) => [card, ...rest]);
  });
}

/** @param {string[]} hand @param {string[]} table */
function legalMoves(hand, table) {
  return hand.flatMap((card) => {
    const captures = subsets(table, 15 - value(card));
    return (captures.length ? captures : [[]]).map((capture) => ({ type: "play", card, capture }));
  });
}

/** A number that orders primes, or 0 for a pile that lacks a suit. @param {string[]} pile */
function prime(pile) {
  const best = SUITS.map((suit) =>
    Math.max(
      0,
      ...pile.filter((card) => card.endsWith(suit)).map((card) => PRIME_ORDER.indexOf(rank(card)) + 2),
    ),
  );
  return best.includes(0) ? 0 : Number(best.sort().reverse().join(""));
}

/** @type {Record<string, (pile: string[]) => number>} */
const CATEGORIES = {
  cards: (pile) => pile.length,
  coins: (pile) => pile.filter((card) => card.endsWith("o")).length,
  seven_of_coins: (pile) => Number(pile.includes("7o")),
  prime,
};

/** @typedef {{Shuffle: (cards: string[]) => string[]}} Random */
/** @typedef {ReturnType<typeof dealHand> & {target: number, scores: number[], lastHand: object | null}} Match */

/** @param {number} number @param {number} dealer @param {Random} random */
function dealHand(number, dealer, random) {
  const stock = random.Shuffle(PACK);
  const hands = [stock.splice(0, 3), stock.splice(0, 3)];
  const table = stock.splice(0, 4);
  const hand = { number, dealer, turn: 1 - dealer, hands, table, stock, piles: [[], []], escobas: [0, 0] };
  if (total(table) % 15) return { ...hand, lastTaker: null };
  hand.piles[dealer] = table;
  hand.escobas[dealer] = total(table) / 15;
  return { ...hand, table: [], lastTaker: dealer };
}

/** @param {Match} G */
function score(G) {
  const leftovers = { side: G.lastTaker, cards: [...G.table] };
  G.piles[G.lastTaker].push(...G.table);
  const points = [...G.escobas];
  const categories = Object.entries(CATEGORIES).map(([name, count]) => {
    const counts = G.piles.map(count);
    const winner = counts[0] === counts[1] ? null : Number(counts[1] > counts[0]);
    if (winner !== null) points[winner] += 1;
    return { name, counts, winner, tied: winner === null };
  });
  G.scores = G.scores.map((before, seat) => before + points[seat]);
  G.lastHand = { number: G.number, dealer: G.dealer, points, escobas: [...G.escobas], leftovers, categories };
}

/** @param {Match} G */
const isWon = ({ scores, target }) => Math.max(...scores) >= target && scores[0] !== scores[1];

/** @param {Match} G @param {string} card @param {string[]} capture */
function isLegal({ hands, turn, table }, card, capture) {
  if (!hands[turn].includes(card) || new Set(capture).size < capture.length) return false;
  if (!capture.length) return !subsets([...table], 15 - value(card)).length;
  return capture.every((wanted) => table.includes(wanted)) && total([card, ...capture]) === 15;
}

/** @param {{G: Match, random: Random}} context @param {{card: string, capture: string[]}} move */
function play({ G, random }, { card, capture }) {
  if (!isLegal(G, card, capture)) return INVALID_MOVE;
  const seat = G.turn;
  G.hands[seat] = G.hands[seat].filter((held) => held !== card);
  G.turn = 1 - seat;
  if (capture.length) {
    G.table = G.table.filter((lying) => !capture.includes(lying));
    G.piles[seat].push(card, ...capture);
    G.lastTaker = seat;
    if (!G.table.length) G.escobas[seat] += 1;
  } else {
    G.table.push(card);
  }

  if (G.hands.some((hand) => hand.length)) return;
  if (G.stock.length) {
    G.hands = [G.stock.splice(0, 3), G.stock.splice(0, 3)];
    return;
  }
  score(G);
  if (!isWon(G)) Object.assign(G, dealHand(G.number + 1, 1 - G.dealer, random));
}

/** @param {{G: Match, playerID: string | null}} context */
function playerView({ G: { hands, stock, piles, ...open }, playerID }) {
  const hand = hands[playerID] ?? [];
  return {
    ...open,
    hand,
    handSizes: hands.map((held) => held.length),
    stock: stock.length,
    captured: piles.map((pile) => pile.length),
    legal: playerID === String(open.turn) ? legalMoves(hand, open.table) : [],
  };
}

export const escoba = {
  name: "escoba",
  disableUndo: true,
  setup: ({ random }, { target }) => ({
    target,
    scores: [0, 0],
    lastHand: null,
    ...dealHand(1, random.Die(2) - 1, random),
  }),
  moves: { play: { move: play, client: false } },
  turn: { maxMoves: 1, order: { first: ({ G }) => G.turn, next: ({ G }) => G.turn } },
  endIf: ({ G }) => (isWon(G) ? { scores: G.scores } : undefined),
  playerView,
};
