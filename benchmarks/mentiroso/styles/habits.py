"""The small habits that styles are made of: what to lead, what to lay, when to challenge, and on what cue."""

from collections.abc import Callable

from benchmarks.mentiroso.styles.turn import Turn, longest
from games.rules.cards import RANK, Card

Leads = Callable[[Turn], int]
Lays = Callable[[Turn], list[Card]]
Calls = Callable[[Turn], bool]
Cue = Callable[[Turn], bool]


def shortest(turn: Turn) -> int:
    return turn.held[0]


def lowest(turn: Turn) -> int:
    return min(turn.held)


def highest(turn: Turn) -> int:
    return max(turn.held)


def any_held(turn: Turn) -> int:
    return turn.rng.choice(turn.held)


def any_live(turn: Turn) -> int:
    return turn.rng.choice(turn.live)


def a_pair(turn: Turn) -> int:
    return next((rank for rank in turn.held if turn.groups[rank] == 2), longest(turn))


def second_longest(turn: Turn) -> int:
    return turn.held[-2:][0]


def sometimes_unheld(turn: Turn) -> int:
    missing = [rank for rank in turn.live if rank not in turn.held]
    return turn.rng.choice(missing) if missing and turn.chance(0.4) else longest(turn)


def last_claim(turn: Turn) -> int:
    return next((shown["claim"] for shown in turn.reveals[-1:] if shown["claim"] in turn.held), longest(turn))


def new_claim(turn: Turn) -> int:
    recent = {shown["claim"] for shown in turn.reveals[-3:]}
    return next((rank for rank in reversed(turn.held) if rank not in recent), longest(turn))


def favourite(rank: int) -> Leads:
    return lambda turn: rank if rank in turn.held else any_held(turn)


def short_then_long(turn: Turn) -> int:
    return shortest(turn) if len(turn.hand) > 6 else longest(turn)


def not_the_neighbours(turn: Turn) -> int:
    """Avoids the ranks of the piles that the next player has picked up."""
    theirs = {shown["claim"] for shown in turn.reveals if shown["taker"] == next_seat(turn)}
    return next((rank for rank in reversed(turn.held) if rank not in theirs), longest(turn))


def laid(turn: Turn, seat: int) -> int:
    """How many cards the seat has played this round."""
    return sum(play["count"] for play in turn.plays if play["seat"] == seat)


def left(turn: Turn) -> int:
    """How many cards the last player still holds."""
    return int(turn.sizes[turn.last["seat"]])


def next_seat(turn: Turn) -> int:
    return (turn.seat + 1) % len(turn.sizes)


def honestly(turn: Turn) -> list[Card]:
    return turn.honest


def all_true(turn: Turn) -> list[Card]:
    return turn.true


def singly(turn: Turn) -> list[Card]:
    return turn.honest[:1]


def forced(count: int) -> Lays:
    """Lies only for want of a true card, and then with this many."""
    return lambda turn: turn.honest or turn.junk[:count]


def fibs(probability: float, most: int) -> Lays:
    return lambda turn: turn.junk[: turn.rng.randint(1, most)] if turn.chance(probability) else turn.honest


def lies_if(safe: Cue, count: int) -> Lays:
    return lambda turn: turn.junk[:count] if safe(turn) and turn.chance(0.8) else turn.honest


def any_cards(turn: Turn) -> list[Card]:
    """Lies with whatever comes to hand, even if that breaks a group."""
    return turn.honest or [card for card in turn.hand if card in turn.junk][: turn.rng.randint(1, 2)]


def pads(turn: Turn) -> list[Card]:
    return turn.honest[:2] + turn.junk[:1] if turn.chance(0.55) else turn.honest


def copies(turn: Turn) -> list[Card]:
    return (turn.true + turn.junk)[: turn.last["count"]] if turn.last else turn.honest


def lies_first(turn: Turn) -> list[Card]:
    return turn.honest if laid(turn, turn.seat) or turn.chance(0.25) else turn.junk[: len(turn.honest)]


def keeps_one(turn: Turn) -> list[Card]:
    return turn.honest[:-1] or (turn.junk[:1] if turn.pile < 4 else turn.honest)


def keeps_jokers(turn: Turn) -> list[Card]:
    return [card for card in turn.true if card in RANK] or (turn.junk[:1] if turn.pile < 8 else turn.honest)


def clears_singles(turn: Turn) -> list[Card]:
    singles = [card for card in turn.junk if turn.groups[RANK[card]] == 1]
    return singles[:2] if turn.pile < 5 and turn.chance(0.6) else turn.honest


def sets_up_finish(turn: Turn) -> list[Card]:
    """With few cards, sheds the false ones so as to go out on the true."""
    return turn.junk if turn.true and len(turn.junk) <= 3 and turn.chance(0.8) else turn.honest


def fills_up(count: int) -> Lays:
    return lambda turn: (turn.honest + turn.junk)[:count]


def raises(turn: Turn) -> list[Card]:
    return (turn.true + turn.junk)[: turn.last["count"] + 1] if turn.last else singly(turn)


def jokers_first(turn: Turn) -> list[Card]:
    return turn.true[::-1]


def sheds_a_group(turn: Turn) -> list[Card]:
    """Lies with its largest group, as if that were the rank claimed."""
    return turn.honest or [card for card in turn.junk if RANK[card] == RANK[turn.junk[-1]]]


def switches(when: Cue, then: Lays, otherwise: Lays) -> Lays:
    return lambda turn: then(turn) if when(turn) else otherwise(turn)


def doubts(when: Cue, probability: float, otherwise: Calls) -> Calls:
    return lambda turn: turn.chance(probability) if when(turn) else otherwise(turn)


def by_own_cards(*probabilities: float) -> Calls:
    """Goes by whether it holds no true card, one, two or more."""
    return lambda turn: turn.chance(probabilities[min(len(turn.true), 3)])


def loses_patience(step: float) -> Calls:
    return lambda turn: turn.chance(step * len(turn.plays))


def on_a_whim(probability: float) -> Calls:
    return lambda turn: turn.chance(probability)


def when_stuck(probability: float) -> Calls:
    return lambda turn: turn.chance(0.06 if turn.true else probability)


def by_count(*probabilities: float) -> Calls:
    return lambda turn: turn.chance(probabilities[turn.last["count"] - 1])


def past_pile(size: int) -> Calls:
    return lambda turn: turn.chance(0.8 if turn.pile >= size else 0.08)


def while_cheap(turn: Turn) -> bool:
    return turn.chance(0.5 if turn.pile <= 3 else 0.1 if turn.true else 0.25)


def near_the_end(turn: Turn) -> bool:
    return turn.chance(0.85 if left(turn) <= 3 else 0.1 if turn.true else 0.3)


def once_a_liar(turn: Turn) -> bool:
    return turn.chance(0.7 if turn.caught(turn.last["seat"]) else 0.15)


def due_a_lie(turn: Turn) -> bool:
    return turn.chance(0.55 if turn.shown(turn.last["seat"])[-1:] == [True] else 0.2)


def gets_even(turn: Turn) -> bool:
    return turn.chance(0.65 if any(shown["taker"] == turn.seat for shown in turn.reveals[-2:]) else 0.18)


def once_burnt(turn: Turn) -> bool:
    wrong = [shown["truthful"] for shown in turn.reveals if shown["challenger"] == turn.seat]
    return turn.chance(0.12 if wrong[-1:] == [True] else 0.45)


def second_helpings(turn: Turn) -> bool:
    return turn.chance(0.75 if laid(turn, turn.last["seat"]) > turn.last["count"] else 0.12)


def too_many(slack: int) -> Calls:
    """Doubts a round that has claimed more cards than the others could hold, by more than the slack."""
    return lambda turn: turn.chance(
        0.85 if turn.pile - laid(turn, turn.seat) > turn.elsewhere + slack else 0.07
    )


def by_record(turn: Turn) -> bool:
    record = turn.shown(turn.last["seat"])[-8:]
    return turn.chance((record.count(False) + 1) / (len(record) + 2) * (0.6 if turn.true else 1.1))


def by_hand_size(turn: Turn) -> bool:
    """Believes a player with many cards, who probably has the rank."""
    return turn.chance(0.15 if left(turn) > len(turn.hand) else 0.35 if turn.true else 0.65)


def for_a_quartet(turn: Turn) -> bool:
    return turn.groups[turn.claim] + turn.last["count"] >= 4 or when_stuck(0.35)(turn)


def by_the_odds(turn: Turn) -> bool:
    seat = turn.last["seat"]
    claimed = laid(turn, seat)
    share = (left(turn) + claimed) / (sum(turn.sizes) + turn.pile - len(turn.hand))
    return claimed > turn.elsewhere * share + turn.rng.uniform(0, 1.5) - 0.5 * (not turn.true)


def remembers_piles(turn: Turn) -> bool:
    """Recalls who last picked up true cards of this rank."""
    takers = [shown["taker"] for shown in turn.reveals if shown["claim"] == turn.claim and shown["truthful"]]
    if not takers:
        return too_many(0)(turn)
    return turn.chance(0.15 if takers[-1] == turn.last["seat"] else 0.65)


def stakes(turn: Turn) -> bool:
    return left(turn) <= 2 or turn.chance(0.1 if turn.true else min(0.85, 0.2 + 0.08 * turn.pile))


def trusted(turn: Turn) -> bool:
    return turn.shown(turn.seat)[-1:] == [True]


def behind(turn: Turn) -> bool:
    return len(turn.hand) > min(turn.sizes) + 4


def next_is_shy(turn: Turn) -> bool:
    return all(shown["challenger"] != next_seat(turn) for shown in turn.reveals[-3:])


def next_is_ahead(turn: Turn) -> bool:
    return turn.sizes[next_seat(turn)] < len(turn.hand)


def next_was_wrong(turn: Turn) -> bool:
    return any(shown["challenger"] == next_seat(turn) and shown["truthful"] for shown in turn.reveals[-2:])


def leading(turn: Turn) -> bool:
    return not turn.last


def answering_the_lead(turn: Turn) -> bool:
    return len(turn.plays) == 1


def raised(turn: Turn) -> bool:
    return len(turn.plays) > 1 and turn.last["count"] > turn.plays[-2]["count"]


def last_is_winning(turn: Turn) -> bool:
    return left(turn) == min(turn.sizes)


def just_picked_up(turn: Turn) -> bool:
    return any(shown["taker"] == turn.seat for shown in turn.reveals[-2:])


def nearly_out(turn: Turn) -> bool:
    return len(turn.hand) <= 5


def early(turn: Turn) -> bool:
    return len(turn.reveals) < 4


def big_pile(turn: Turn) -> bool:
    return turn.pile >= 6
