/** The committed shuffle of docs/records.md, worked out again with WebCrypto so as to owe the server nothing. */

/** @import {Dealing} from "../types.js" */

/** @param {ArrayBuffer} buffer */
const hex = (buffer) =>
  Array.from(new Uint8Array(buffer), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} digits */
const bytes = (digits) => Uint8Array.from(digits.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));

/** @param {string} seed */
export const commitmentOf = async (seed) => hex(await crypto.subtle.digest("SHA-256", bytes(seed)));

/** @param {string} seed @param {string[]} cuts */
export async function shuffleOf(seed, cuts) {
  const key = await crypto.subtle.importKey("raw", bytes(seed), { name: "HMAC", hash: "SHA-256" }, false, [
    "sign",
  ]);
  const digest = async (/** @type {string} */ text) =>
    hex(await crypto.subtle.sign("HMAC", key, new TextEncoder().encode(`${cuts.join(",")}|${text}`)));
  return {
    firstDealer: Number(BigInt(`0x${await digest("dealer")}`) % BigInt(cuts.length)),
    /** Top card first. @param {string[]} pack @param {number} handNumber */
    async deck(pack, handNumber) {
      const keyed = pack.map(async (card) => ({ card, order: await digest(`${handNumber}|${card}`) }));
      return (await Promise.all(keyed)).sort((a, b) => (a.order < b.order ? -1 : 1)).map(({ card }) => card);
    },
  };
}

/**
 * Give a deck out singly from the dealer's right, deal after deal.
 * @param {string[]} deck @param {Omit<Dealing, "pack"> & {seats: number, dealer: number}} how
 */
export function dealOut(deck, { seats, dealer, each, table, times = Infinity }) {
  const stock = [...deck];
  const deal = () => {
    const cards = stock.splice(0, each * seats);
    return Array.from({ length: seats }, (_, seat) =>
      cards.filter((_, at) => (dealer + 1 + at) % seats === seat),
    );
  };
  const deals = [deal()];
  const faceUp = stock.splice(0, table);
  while (stock.length > 0 && deals.length < times) deals.push(deal());
  return { dealer, deals, table: faceUp };
}
