"""Thirty-six more members of a club. They are measured against once, and never used for tuning."""

from collections.abc import Callable

from benchmarks.mentiroso.styles.turn import Style, Turn, longest
from games.bots.levels import Bot
from games.rules.cards import RANK, Card
from games.rules.mentiroso.claims import MAX_CARDS

Lead = Callable[[Turn], int]
Lay = Callable[[Turn], list[Card]]
Test = Callable[[Turn], bool]


# What they lead.


def shortest(turn: Turn) -> int:
    return turn.held[0]


def lowest(turn: Turn) -> int:
    return min(turn.held)


def highest(turn: Turn) -> int:
    return max(turn.held)


def any_held(turn: Turn) -> int:
    return turn.rng.choice(turn.held)


def a_pair(turn: Turn) -> int:
    return next((rank for rank in turn.held if turn.groups[rank] == 2), longest(turn))


def second_best(turn: Turn) -> int:
    return turn.held[-2:][0]


def sometimes_missing(turn: Turn) -> int:
    missing = [rank for rank in turn.live if rank not in turn.held]
    return turn.rng.choice(missing) if missing and turn.chance(0.3) else longest(turn)


# What they lay.


def truth(turn: Turn) -> list[Card]:
    return turn.honest


def one_true(turn: Turn) -> list[Card]:
    return turn.honest[:1]


def with_jokers(turn: Turn) -> list[Card]:
    return turn.true


def keeps_one(turn: Turn) -> list[Card]:
    """Saves a true card for when the round comes back."""
    return turn.honest[:-1]


def padded(turn: Turn) -> list[Card]:
    """Slips a false card in with the true ones."""
    return turn.honest[: MAX_CARDS - 1] + turn.junk[:1]


def echo(turn: Turn) -> list[Card]:
    """As many cards as the last player, made up with false ones."""
    return (turn.honest + turn.junk)[: turn.last.get("count", 2)]


def lie(*counts: int) -> Lay:
    """False cards, as many as one of the counts."""
    return lambda turn: turn.junk[: turn.rng.choice(counts)]


def truth_or(bluff: Lay) -> Lay:
    return lambda turn: turn.honest or bluff(turn)


def whole_group(turn: Turn) -> list[Card]:
    """Its smallest false group, which leaves a tidier hand."""
    return [card for card in turn.junk if RANK[card] == RANK[turn.junk[0]]]


def when(test: Test, then: Lay, otherwise: Lay = truth) -> Lay:
    return lambda turn: then(turn) if test(turn) else otherwise(turn)


# What they notice, before a lie or a challenge.


def odds(probability: float) -> Test:
    return lambda turn: turn.chance(probability)


def both(first: Test, second: Test) -> Test:
    return lambda turn: first(turn) and second(turn)


def either(*tests: Test) -> Test:
    return lambda turn: any(test(turn) for test in tests)


def pile_under(cards: int) -> Test:
    return lambda turn: turn.pile < cards


def pile_over(cards: int) -> Test:
    return lambda turn: turn.pile > cards


def leading(turn: Turn) -> bool:
    return not turn.last


def first_go(turn: Turn) -> bool:
    return all(play["seat"] != turn.seat for play in turn.plays)


def stuck(turn: Turn) -> bool:
    return not turn.true


def behind(turn: Turn) -> bool:
    return len(turn.hand) > min(turn.sizes) + 3


def well_thought_of(turn: Turn) -> bool:
    return turn.shown(turn.seat)[-1:] == [True]


def just_caught(turn: Turn) -> bool:
    return turn.caught(turn.seat)


def next_is_quiet(turn: Turn) -> bool:
    """The next player made neither of the last two challenges."""
    following = (turn.seat + 1) % len(turn.sizes)
    return all(reveal["challenger"] != following for reveal in turn.reveals[-2:])


# What makes them doubt the last play.


def by_count(one: float, two: float, three: float) -> Test:
    return lambda turn: turn.chance((one, two, three)[turn.last["count"] - 1])


def by_pile(per_card: float) -> Test:
    return lambda turn: turn.chance(per_card * turn.pile)


def down_to(cards: int) -> Test:
    return lambda turn: turn.sizes[turn.last["seat"]] <= cards


def overclaimed(slack: int) -> Test:
    """The others have claimed more cards this round than they can have had, by over `slack`."""
    return lambda turn: (
        sum(play["count"] for play in turn.plays if play["seat"] != turn.seat) > turn.elsewhere + slack
    )


def all_that_is_left(turn: Turn) -> bool:
    return bool(turn.last["count"] >= turn.elsewhere)


def second_helping(turn: Turn) -> bool:
    return sum(play["seat"] == turn.last["seat"] for play in turn.plays) > 1


def known_liar(turn: Turn) -> bool:
    return turn.caught(turn.last["seat"])


def by_record(turn: Turn) -> bool:
    shown = turn.shown(turn.last["seat"])
    return turn.chance((shown.count(False) + 1) / (len(shown) + 3))


def grudge(turn: Turn) -> bool:
    """The last player made the latest challenge against it."""
    challengers = [reveal["challenger"] for reveal in turn.reveals if reveal["seat"] == turn.seat]
    return challengers[-1:] == [turn.last["seat"]]


def on_a_roll(turn: Turn) -> bool:
    """Its own last challenge was right."""
    verdicts = [reveal["truthful"] for reveal in turn.reveals if reveal["challenger"] == turn.seat]
    return verdicts[-1:] == [False]


BEGINNERS: dict[str, Bot] = {
    "adela": Style(lowest, truth, both(stuck, odds(0.8)), looks=False),
    "benito": Style(any_held, one_true, odds(0.25), looks=False),
    "casilda": Style(highest, with_jokers, by_count(0.1, 0.3, 0.8), looks=False),
    "damaso": Style(longest, when(odds(0.5), lie(2, 3)), odds(0.35), looks=False),
    "elvira": Style(any_held, echo, either(pile_over(7), odds(0.1)), looks=False),
    "fermin": Style(longest, truth_or(lie(1, 2)), either(down_to(2), odds(0.12))),
    "gloria": Style(lowest, when(odds(0.4), padded), either(both(grudge, odds(0.6)), odds(0.2))),
    "higinio": Style(any_held, truth_or(lie(1, 2, 3)), odds(0.55), looks=False),
    "irene": Style(shortest, truth, either(both(stuck, pile_under(5)), odds(0.1))),
    "jacinto": Style(highest, when(behind, lie(3)), by_pile(0.06), looks=False),
    "leonor": Style(a_pair, with_jokers, either(both(known_liar, odds(0.8)), odds(0.15))),
    "matias": Style(longest, when(odds(0.25), lie(1)), either(both(on_a_roll, odds(0.6)), odds(0.2))),
}

WEEKLY_PLAYERS: dict[str, Bot] = {
    "nieves": Style(longest, keeps_one, either(both(stuck, odds(0.6)), down_to(1))),
    "octavio": Style(longest, when(pile_under(3), lie(1, 2)), by_count(0.2, 0.4, 0.7)),
    "paloma": Style(a_pair, truth_or(whole_group), either(overclaimed(1), odds(0.1))),
    "quintin": Style(sometimes_missing, truth_or(lie(2)), either(second_helping, odds(0.2))),
    "remedios": Style(shortest, when(just_caught, truth, padded), either(down_to(3), by_pile(0.04))),
    "saturnino": Style(any_held, when(odds(0.3), whole_group), by_record),
    "teresa": Style(second_best, one_true, either(all_that_is_left, both(stuck, odds(0.5)))),
    "ulises": Style(longest, when(behind, padded), either(both(pile_under(4), odds(0.5)), overclaimed(2))),
    "vicenta": Style(longest, when(leading, truth, echo), either(stuck, down_to(2))),
    "wenceslao": Style(highest, when(well_thought_of, lie(2, 3)), by_count(0.3, 0.35, 0.5)),
    "ximena": Style(a_pair, when(both(leading, odds(0.5)), lie(2)), either(pile_over(5), odds(0.2))),
    "yago": Style(shortest, truth_or(lie(1, 1, 2)), either(both(behind, odds(0.5)), overclaimed(0))),
}

REGULARS: dict[str, Bot] = {
    "zoila": Style(longest, when(both(first_go, odds(0.6)), lie(1, 2)), either(overclaimed(0), down_to(2))),
    "anselmo": Style(longest, when(next_is_quiet, whole_group, keeps_one), either(by_record, down_to(1))),
    "brigida": Style(second_best, when(odds(0.2), lie(1), keeps_one), either(stuck, overclaimed(0))),
    "cosme": Style(
        sometimes_missing,
        when(both(pile_under(5), odds(0.4)), lie(1, 2, 2)),
        either(overclaimed(0), by_count(0.1, 0.3, 0.6)),
    ),
    "dolores": Style(
        shortest,
        when(pile_over(3), with_jokers, truth_or(whole_group)),
        either(both(stuck, pile_over(3)), all_that_is_left, down_to(2)),
    ),
    "eusebio": Style(
        longest,
        when(both(well_thought_of, odds(0.6)), padded),
        either(both(second_helping, odds(0.8)), both(known_liar, odds(0.5)), down_to(1)),
    ),
    "fuensanta": Style(
        a_pair,
        when(both(just_caught, odds(0.5)), lie(1, 2), one_true),
        either(overclaimed(1), both(stuck, by_record)),
    ),
    "gervasio": Style(
        longest,
        when(both(leading, odds(0.7)), whole_group, with_jokers),
        either(both(stuck, odds(0.7)), by_count(0.05, 0.25, 0.75)),
    ),
    "herminia": Style(
        any_held,
        when(both(next_is_quiet, pile_under(6)), lie(2, 3)),
        either(overclaimed(0), both(down_to(4), odds(0.6))),
    ),
    "isidro": Style(
        second_best,
        when(both(behind, odds(0.5)), lie(2, 3), keeps_one),
        either(both(pile_under(7), by_record), overclaimed(2), down_to(1)),
    ),
    "julia": Style(
        sometimes_missing,
        when(odds(0.15), padded, truth_or(echo)),
        either(all_that_is_left, by_pile(0.07), down_to(2)),
    ),
    "lucio": Style(
        longest,
        when(both(first_go, odds(0.35)), lie(1), one_true),
        either(both(stuck, second_helping), overclaimed(0), odds(0.15)),
    ),
}

HELD_OUT: dict[str, Bot] = BEGINNERS | WEEKLY_PLAYERS | REGULARS
