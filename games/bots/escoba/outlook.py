"""The points that each side can expect from its pile: an estimate, which is exact once the hand is over."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from math import exp, sqrt
from statistics import fmean

from games.bots.escoba.bonuses import expected_bonuses
from games.bots.escoba.engine import BIT, WHOLE_PACK, Bits, bits, each
from games.rules.cards import COINS, RANK, SUITS, suit
from games.rules.escoba.position import EscobaOptions
from games.rules.escoba.scoring import PRIME_POINTS, SEVEN_OF_COINS

#: Each side's chance of one point, given the piles and the cards that are in none yet.
Category = Callable[[Sequence[Bits], Bits], Sequence[float]]

_SUITS = {letter: bits(card for card in BIT if suit(card) == letter) for letter in SUITS}
_SEVENS = bits(card for card in BIT if RANK[card] == 7)
#: With this scale a softmax comes close to the chance of being the largest of some normal variables.
_SOFTMAX_SCALE = 1.28
#: Cards are captured several at a time, so piles vary this much more than if they were dealt out.
_CLUMPING = 2.0

_BY_POINTS = {bit: PRIME_POINTS[RANK[card]] for card, bit in BIT.items()}
#: Sums of powers of four compare as four cards do one by one, best first.
_BY_ORDER = {bit: 4 ** sorted(set(PRIME_POINTS.values())).index(points) for bit, points in _BY_POINTS.items()}
_PRIME_SCALES: Mapping[str, Mapping[Bits, int]] = {"order": _BY_ORDER, "points": _BY_POINTS}


def expected_points(piles: Sequence[Bits], escobas: Sequence[int], options: EscobaOptions) -> list[float]:
    parts = _category_chances(piles, options.scoring)
    if options.bonuses:
        parts.append(expected_bonuses(options.bonuses_at_stake, piles))
    return list(map(sum, zip(escobas, *parts, strict=True)))


def margin(points: Sequence[float], side: int) -> float:
    """A side's points less the mean of the others'."""
    return points[side] - (sum(points) - points[side]) / (len(points) - 1)


def card_worths(piles: Sequence[Bits], side: int, options: EscobaOptions) -> dict[Bits, float]:
    """The points that a side gains by capturing each loose card, which is nothing towards a settled point."""
    sides = len(piles)

    def points_if(taker: int, card: Bits) -> float:
        return sum(
            chances[side] for chances in _category_chances(taking(piles, taker, card), options.scoring)
        )

    def bonus_lead_if(taker: int, card: Bits) -> float:
        """A bonus that is denied to a rival goes to nobody, so it shows only in the lead over the others."""
        points = expected_bonuses(options.bonuses_at_stake, taking(piles, taker, card))
        return points[side] - fmean(points)

    def worth(card: Bits) -> float:
        gain = points_if(side, card) - points_if((side + 1) % sides, card)
        if options.bonuses:
            if_lost = fmean(bonus_lead_if(rival, card) for rival in range(sides) if rival != side)
            gain += bonus_lead_if(side, card) - if_lost
        return max(0.0, gain)

    return {card: worth(card) for card in each(WHOLE_PACK - sum(piles))}


def taking(piles: Sequence[Bits], taker: int, cards: Bits) -> list[Bits]:
    """The piles once a side has captured these cards."""
    return [pile | cards if owner == taker else pile for owner, pile in enumerate(piles)]


def chances_to_lead(means: Sequence[float], variance: float) -> list[float]:
    """Each side's chance to end alone on top, when what one side gains the others lose."""
    top = max(means)
    if not variance:
        return [float(mean == top and means.count(top) == 1) for mean in means]
    sharpness = _SOFTMAX_SCALE * sqrt((1 - 1 / len(means)) / variance)
    odds = [exp(sharpness * (mean - top)) for mean in means]
    whole = sum(odds)
    return [part / whole for part in odds]


def _category_chances(piles: Sequence[Bits], scoring: str) -> list[Sequence[float]]:
    loose = WHOLE_PACK - sum(piles)
    return [category(piles, loose) for category in _CATEGORIES[scoring]]


def _most(counted: Bits, spread: float, piles: Sequence[Bits], loose: Bits) -> Sequence[float]:
    counts = tuple([(pile & counted).bit_count() for pile in piles])
    return _chances_of_most(counts, spread * (loose & counted).bit_count())


@lru_cache(maxsize=1 << 13)
def _chances_of_most(counts: tuple[int, ...], to_come: float) -> Sequence[float]:
    share = 1 / len(counts)
    return chances_to_lead(counts, to_come * share * (1 - share))


def _prime(scale: str, piles: Sequence[Bits], loose: Bits) -> Sequence[float]:
    sides = len(piles)
    means, variances = [], 0.0
    for pile in piles:
        complete, mean, variance = 1.0, 0.0, 0.0
        for cards in _SUITS.values():
            chance, best, spread = _best_of_suit(scale, pile & cards, loose & cards, sides)
            complete *= chance
            mean += best
            variance += spread
        means.append(complete * mean)
        variances += complete * (variance + (1 - complete) * mean * mean)
    return chances_to_lead(means, _CLUMPING * variances / sides)


@lru_cache(maxsize=1 << 15)
def _best_of_suit(scale: str, held: Bits, loose: Bits, sides: int) -> tuple[float, float, float]:
    """The chance that a side ends with a card of a suit, and then the mean and variance of its best one."""
    merit = _PRIME_SCALES[scale]
    floor = max((merit[card] for card in each(held)), default=0)
    outcomes, none_yet = [], 1.0
    for better in sorted((merit[card] for card in each(loose) if merit[card] > floor), reverse=True):
        outcomes.append((better, none_yet / sides))
        none_yet -= none_yet / sides
    if held:
        outcomes.append((floor, none_yet))
    some = 1.0 if held else 1 - none_yet
    mean = sum(best * chance / some for best, chance in outcomes)
    return some, mean, sum((best - mean) ** 2 * chance / some for best, chance in outcomes)


_ALWAYS: Sequence[Category] = (
    partial(_most, WHOLE_PACK, 2 * _CLUMPING),
    partial(_most, _SUITS[COINS], _CLUMPING),
    partial(_most, BIT[SEVEN_OF_COINS], _CLUMPING),
)
_MOST_SEVENS = partial(_most, _SEVENS, _CLUMPING)
_CATEGORIES: Mapping[str, Sequence[Category]] = {
    "prime": (*_ALWAYS, partial(_prime, "order")),
    "prime_points": (*_ALWAYS, partial(_prime, "points")),
    "sevens": (*_ALWAYS, _MOST_SEVENS),
    "prime_and_sevens": (*_ALWAYS, partial(_prime, "order"), _MOST_SEVENS),
}
