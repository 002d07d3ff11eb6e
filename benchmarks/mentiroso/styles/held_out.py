"""Thirty-six more members of a club. They are measured against once, and never used for tuning."""

from collections.abc import Callable

from benchmarks.mentiroso.styles.turn import Style, Turn, longest
from games.bots.levels import Bot
from games.rules.cards import RANK, Card

Lays = Callable[[Turn], list[Card]]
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


def second_longest(turn: Turn) -> int:
    return turn.held[-2:][0]


def now_and_then_missing(turn: Turn) -> int:
    missing = [rank for rank in turn.live if rank not in turn.held]
    return turn.rng.choice(missing) if missing and turn.chance(0.3) else longest(turn)


def new_rank(turn: Turn) -> int:
    """Its longest rank of those that the last three rounds were not about."""
    recent = {reveal["claim"] for reveal in turn.reveals[-3:]}
    return next((rank for rank in reversed(turn.held) if rank not in recent), longest(turn))


def same_again(turn: Turn) -> int:
    previous = [reveal["claim"] for reveal in turn.reveals[-1:]]
    return next((rank for rank in previous if rank in turn.held), any_held(turn))


# What they lay.


def truth(turn: Turn) -> list[Card]:
    return turn.honest


def one_by_one(turn: Turn) -> list[Card]:
    return turn.honest[:1]


def with_jokers(turn: Turn) -> list[Card]:
    return turn.true


def keeps_one(turn: Turn) -> list[Card]:
    return turn.honest[:-1]


def padded(turn: Turn) -> list[Card]:
    return turn.honest[:2] + turn.junk[:1]


def odd_cards(turn: Turn) -> list[Card]:
    return [card for card in turn.junk if turn.groups[RANK[card]] == 1][:2]


def as_many_as_last(turn: Turn) -> list[Card]:
    return (turn.true + turn.junk)[: turn.last.get("count", 2)]


def as_many_as_held(turn: Turn) -> list[Card]:
    """False cards in place of the true ones, which it keeps for later."""
    return turn.junk[: len(turn.honest)]


def false(*counts: int) -> Lays:
    return lambda turn: turn.junk[: turn.rng.choice(counts)]


def when(test: Test, then: Lays, otherwise: Lays = truth) -> Lays:
    return lambda turn: (then(turn) if test(turn) else []) or otherwise(turn)


# What they notice, on any turn.


def odds(probability: float) -> Test:
    return lambda turn: turn.chance(probability)


def both(first: Test, second: Test) -> Test:
    return lambda turn: first(turn) and second(turn)


def pile_under(size: int) -> Test:
    return lambda turn: turn.pile < size


def leading(turn: Turn) -> bool:
    return not turn.last


def stuck(turn: Turn) -> bool:
    return not turn.true


def behind(turn: Turn) -> bool:
    return len(turn.hand) > min(turn.sizes) + 3


def long_hand(turn: Turn) -> bool:
    return len(turn.hand) > 6


def first_go(turn: Turn) -> bool:
    return all(play["seat"] != turn.seat for play in turn.plays)


def just_believed(turn: Turn) -> bool:
    return turn.shown(turn.seat)[-1:] == [True]


def not_just_caught(turn: Turn) -> bool:
    return not turn.caught(turn.seat)


def just_took_pile(turn: Turn) -> bool:
    return any(reveal["taker"] == turn.seat for reveal in turn.reveals[-1:])


def next_seat_errs(turn: Turn) -> bool:
    """The next player's latest challenge was wrong, so they may think twice."""
    following = (turn.seat + 1) % len(turn.sizes)
    calls = [reveal["truthful"] for reveal in turn.reveals if reveal["challenger"] == following]
    return calls[-1:] == [True]


# What they notice when there is a play to answer.


def doubts(test: Test, then: float, otherwise: float) -> Test:
    """Challenges with one probability when the test holds, and with another when it doesn't."""
    return lambda turn: turn.chance(then if test(turn) else otherwise)


def by_count(*probabilities: float) -> Test:
    return lambda turn: turn.chance(probabilities[turn.last["count"] - 1])


def down_to(size: int) -> Test:
    return lambda turn: turn.sizes[turn.last["seat"]] <= size


def after_plays(count: int) -> Test:
    return lambda turn: len(turn.plays) >= count


def overclaimed(slack: int) -> Test:
    """The others have claimed more cards this round than they could hold, by more than `slack`."""
    return lambda turn: (
        sum(play["count"] for play in turn.plays if play["seat"] != turn.seat) > turn.elsewhere + slack
    )


def comes_back(turn: Turn) -> bool:
    return sum(play["seat"] == turn.last["seat"] for play in turn.plays) > 1


def raised(turn: Turn) -> bool:
    return any(turn.last["count"] > play["count"] for play in turn.plays[-2:-1])


def holds_several(turn: Turn) -> bool:
    return turn.groups[turn.claim] >= 2


def known_liar(turn: Turn) -> bool:
    return turn.caught(turn.last["seat"])


def due_a_lie(turn: Turn) -> bool:
    return turn.shown(turn.last["seat"])[-1:] == [True]


def on_their_record(turn: Turn) -> bool:
    shown = turn.shown(turn.last["seat"])
    return turn.chance((shown.count(False) + 1) / (len(shown) + 3))


def as_the_pile_grows(turn: Turn) -> bool:
    return turn.chance(turn.pile / 12)


def on_the_share_needed(turn: Turn) -> bool:
    """Doubts a play more the more of the missing true cards it would need."""
    return turn.chance(0.8 * turn.last["count"] / max(turn.elsewhere, 1))


def trusts_big_hands(turn: Turn) -> bool:
    return turn.chance(3 * turn.last["count"] / (turn.sizes[turn.last["seat"]] + 6))


BEGINNERS: dict[str, Bot] = {
    # Hates to lie, and would usually sooner challenge.
    "adela": Style(lowest, truth, doubts(stuck, 0.85, 0.05), looks=False),
    # Plays a card at a time, and seldom accuses anyone.
    "benito": Style(any_held, one_by_one, odds(0.15), looks=False),
    # Has just found out that lying is allowed.
    "chelo": Style(any_held, when(odds(0.6), false(1, 2, 3)), odds(0.35), looks=False),
    # Spends jokers at once, and can't believe in three of anything.
    "damian": Style(longest, with_jokers, by_count(0.1, 0.25, 0.9), looks=False),
    # Copies whoever went before.
    "elvira": Style(same_again, as_many_as_last, doubts(after_plays(3), 0.5, 0.15), looks=False),
    # Slips in an extra card and hopes.
    "fermin": Style(highest, when(odds(0.5), padded), as_the_pile_grows, looks=False),
    # Is afraid of a big pile.
    "gloria": Style(lowest, one_by_one, doubts(pile_under(5), 0.4, 0.1)),
    # Wants to see everything.
    "hilario": Style(highest, when(stuck, false(1, 2)), odds(0.6), looks=False),
    # Wakes up when somebody is nearly out.
    "inma": Style(longest, truth, doubts(down_to(3), 0.85, 0.12), looks=False),
    # Takes a lost round personally.
    "jacinto": Style(any_held, when(just_took_pile, false(2, 3)), doubts(just_took_pile, 0.65, 0.2)),
    # Tidies the odd cards away first.
    "lola": Style(shortest, when(stuck, odd_cards), doubts(holds_several, 0.6, 0.15), looks=False),
    # Thinks that nobody tells the truth twice running.
    "marcial": Style(a_pair, when(odds(0.25), false(1)), doubts(due_a_lie, 0.55, 0.22), looks=False),
}

WEEKLY: dict[str, Bot] = {
    # Lies while it is cheap.
    "nieves": Style(longest, when(both(pile_under(4), odds(0.6)), false(2)), as_the_pile_grows),
    # Remembers who was caught.
    "olegario": Style(new_rank, when(both(not_just_caught, odds(0.4)), false(1, 2)), on_their_record),
    # Keeps a true card for the next time round.
    "paca": Style(longest, keeps_one, doubts(comes_back, 0.65, 0.15)),
    # Opens with a bluff more often than not.
    "quique": Style(a_pair, when(both(leading, odds(0.65)), false(2)), by_count(0.2, 0.4, 0.7)),
    # Takes risks only when losing.
    "reme": Style(longest, when(behind, padded), doubts(behind, 0.5, 0.2)),
    # Counts the claims, and allows for a fib or two.
    "saturnino": Style(second_longest, when(stuck, false(1, 1, 2)), doubts(overclaimed(2), 0.85, 0.1)),
    # Holds a grudge.
    "tere": Style(same_again, when(odds(0.3), padded, with_jokers), doubts(known_liar, 0.7, 0.2)),
    # Sheds fast, and settles down near the end.
    "ulises": Style(longest, when(both(long_hand, odds(0.55)), false(2, 3)), doubts(down_to(4), 0.7, 0.25)),
    # Distrusts anyone who lays more than the player before.
    "vicenta": Style(a_pair, when(odds(0.5), as_many_as_last, one_by_one), doubts(raised, 0.7, 0.25)),
    # Lets a round run, and then ends it.
    "waldo": Style(new_rank, when(odds(0.3), odd_cards), doubts(after_plays(4), 0.8, 0.1)),
    # Sometimes leads what she hasn't got.
    "ximena": Style(now_and_then_missing, when(stuck, false(1, 2)), doubts(holds_several, 0.7, 0.25)),
    # Lies small himself, so suspects single cards.
    "yago": Style(shortest, when(odds(0.45), false(1), one_by_one), by_count(0.45, 0.25, 0.35)),
}

REGULARS: dict[str, Bot] = {
    # Lies on her first go, and has the truth ready for the second.
    "amparo": Style(longest, when(both(first_go, odds(0.7)), false(1, 2)), doubts(overclaimed(0), 0.8, 0.2)),
    # Trades on a good name.
    "braulio": Style(new_rank, when(just_believed, false(2, 2, 3), keeps_one), on_their_record),
    # Claims just what she holds, but lays something else.
    "casilda": Style(longest, when(both(pile_under(6), odds(0.5)), as_many_as_held), on_the_share_needed),
    # Presses a neighbour who has just been wrong.
    "dionisio": Style(second_longest, when(both(next_seat_errs, odds(0.7)), false(2)), trusts_big_hands),
    # Clears her odd cards early, to finish on groups.
    "eulalia": Style(a_pair, when(both(long_hand, pile_under(5)), odd_cards), doubts(down_to(3), 0.9, 0.3)),
    # Counts strictly, and makes his own cards last.
    "fabian": Style(longest, when(leading, keeps_one, one_by_one), doubts(overclaimed(0), 0.95, 0.08)),
    # Mixes it up on principle.
    "gracia": Style(now_and_then_missing, when(odds(0.35), false(1, 2, 2)), on_the_share_needed),
    # Is honest as leader, and free with the truth behind others.
    "honorio": Style(new_rank, when(leading, truth, when(odds(0.5), odd_cards)), trusts_big_hands),
    # Challenges sooner than lie into a big pile.
    "isidora": Style(longest, when(pile_under(3), false(1)), doubts(both(stuck, after_plays(2)), 0.9, 0.2)),
    # Bluffs when there is ground to make up, and doubts a second helping.
    "julian": Style(a_pair, when(both(behind, odds(0.6)), false(2, 3)), doubts(comes_back, 0.8, 0.25)),
    # Plays it straight for a while after being caught.
    "leonor": Style(second_longest, when(both(not_just_caught, first_go), as_many_as_held), on_their_record),
    # Pads a cheap play, and allows the table one lie.
    "matias": Style(longest, when(both(pile_under(5), odds(0.4)), padded), doubts(overclaimed(1), 0.9, 0.25)),
}

HELD_OUT: dict[str, Bot] = BEGINNERS | WEEKLY | REGULARS
