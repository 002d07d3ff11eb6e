"""The continuations that show why one Escoba move is better than another.

A risk is worth avoiding even on the day that it does no harm. So where the real cards would not show the
difference, the lines are played on a likely deal of the unseen cards that does.
"""

from dataclasses import replace
from itertools import islice
from random import Random
from typing import NamedTuple

from common.types import Json
from games.bots.escoba.aims import hand_margin
from games.bots.escoba.engine import BIT, Bits, Layout, as_cards, as_move, as_play
from games.bots.escoba.guessing import Guess, guesses, lay_out
from games.bots.escoba.knowledge import Knowledge
from games.bots.escoba.reasons import reason
from games.bots.escoba.search import weigh
from games.bots.puzzles import Lines, Situation
from games.rules.cards import Cards, deal
from games.rules.escoba.position import HAND_SIZE, EscobaPosition
from games.rules.escoba.scoring import SEVEN_OF_COINS
from games.rules.record import PlayedMove

_GUESSES = 100
#: A line runs to the end of the deal, but always shows the reply and the answer to that.
_MIN_PLAYS = 3


class _Contrast(NamedTuple):
    layout: Layout
    better: list[PlayedMove]
    worse: list[PlayedMove]
    #: The points of lead by which the first line ends ahead.
    gain: float


def lines(situation: Situation, better: Json, worse: Json, rng: Random, real: bool) -> Lines:
    position = situation.position
    assert isinstance(position, EscobaPosition)
    if not position.stock and sum(map(bool, position.hands)) <= 2:

        def best_reply(view: Json, log: list[Json]) -> Json:
            return weigh(view, log, rng, playouts=_GUESSES)[0].move

        return Lines(position, situation.line(better, best_reply), situation.line(worse, best_reply))
    view, log = situation.known()
    known = Knowledge.of(view, log)
    likely = list(islice(guesses(known, rng), _GUESSES))
    actual = _contrast(known, Guess(_layout_of(position, known), likely[0].policies), better, worse)
    if not real:
        code = reason(view, log, played=worse, better=better)["code"]
        contrasts = [actual, *(_contrast(known, guess, better, worse) for guess in likely)]
        gaining = [each for each in contrasts if each.gain > 0]
        apt = [each for each in gaining if _shows(code, each.worse, known.table)] or gaining
        if apt and (shown := _most_telling(apt, actual)) is not actual:
            return Lines(_dealt_as(position, shown.layout), shown.better, shown.worse, supposed=True)
    return Lines(position, actual.better, actual.worse)


def _shows(code: str, worse: list[PlayedMove], table: Bits) -> bool:
    """Whether the reply to the worse move does what the reason warns of, if it warns of one."""
    (card, taken), (_, lost) = (as_play(played.move) for played in worse[:2])
    warnings = {
        "left_escoba": lost == table ^ (taken or card),
        "left_seven_of_coins": bool(lost & BIT[SEVEN_OF_COINS]),
        "left_captures": bool(lost),
    }
    return warnings.get(code, True)


def _most_telling(apt: list[_Contrast], actual: _Contrast) -> _Contrast:
    """One with the size of gain that accounts for most of the whole. The real cards need only come near."""
    telling = sum(each.gain**2 for each in apt) / sum(each.gain for each in apt)
    if apt[0] is actual and actual.gain >= telling / 2:
        return actual
    return min(apt, key=lambda each: abs(each.gain - telling))


def _contrast(known: Knowledge, guess: Guess, better: Json, worse: Json) -> _Contrast:
    (one, ahead), (other, behind) = (_follow(known, guess, move) for move in (better, worse))
    return _Contrast(guess.layout, one, other, ahead - behind)


def _follow(known: Knowledge, guess: Guess, first: Json) -> tuple[list[PlayedMove], float]:
    layout, line = guess.layout.copy(), [PlayedMove(known.seat, first)]
    layout.play(*as_play(first))
    while len(line) < max(sum(known.hand_sizes), _MIN_PLAYS) and not layout.over:
        play = guess.policies[layout.turn].choose(layout.hands[layout.turn], layout.table)
        line.append(PlayedMove(layout.turn, as_move(*play)))
        layout.play(*play)
    return line, hand_margin(known, layout, known.side)


def _layout_of(position: EscobaPosition, known: Knowledge) -> Layout:
    seats, stock = position.options.seats, position.stock
    size = seats * HAND_SIZE
    deals = [
        deal(stock[at : at + size], seats=seats, dealer=position.dealer) for at in range(0, len(stock), size)
    ]
    by_hand = [BIT[card] for hands in deals for hand in hands for card in hand]
    return lay_out(known, [[BIT[card] for card in hand] for hand in position.hands], by_hand)


def _dealt_as(position: EscobaPosition, layout: Layout) -> EscobaPosition:
    seats = position.options.seats
    in_turn = [(position.dealer + 1 + place) % seats for place in range(seats)]
    stock: Cards = tuple(
        as_cards(hands[seat][at])[0] for hands in layout.deals for at in range(HAND_SIZE) for seat in in_turn
    )
    return replace(position, hands=tuple(as_cards(sum(hand)) for hand in layout.hands), stock=stock)
