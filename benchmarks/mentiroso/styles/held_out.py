"""Thirty-six more members of a club. They are measured against once, and never used for tuning."""

from collections.abc import Callable

from benchmarks.mentiroso.styles.turn import Style, Turn, longest
from games.bots.levels import Bot
from games.rules.cards import RANK, Card

Lays = Callable[[Turn], list[Card]]
Calls = Callable[[Turn], bool]


# Which rank to lead.
def any_held(turn: Turn) -> int:
    return turn.rng.choice(turn.held)


def shortest(turn: Turn) -> int:
    return turn.held[0]


def lowest(turn: Turn) -> int:
    return min(turn.held)


def highest(turn: Turn) -> int:
    return max(turn.held)


def a_pair(turn: Turn) -> int:
    return next((rank for rank in turn.held if turn.groups[rank] == 2), longest(turn))


def mostly_longest(turn: Turn) -> int:
    return longest(turn) if turn.chance(0.7) else any_held(turn)


def any_live(turn: Turn) -> int:
    return turn.rng.choice(turn.live)


# What to lay. No cards means the honest ones, or else one false card.
def plain(turn: Turn) -> list[Card]:
    return []


def one_by_one(turn: Turn) -> list[Card]:
    return turn.honest[:1]


def jokers_too(turn: Turn) -> list[Card]:
    return turn.true


def hoards_jokers(turn: Turn) -> list[Card]:
    return turn.junk[:1] if turn.true == turn.jokers and len(turn.hand) > 3 else []


def two_if_forced(turn: Turn) -> list[Card]:
    return turn.honest or turn.junk[:2]


def handful_if_forced(turn: Turn) -> list[Card]:
    return turn.honest or turn.junk[: turn.rng.randint(1, 3)]


def any_card_if_forced(turn: Turn) -> list[Card]:
    return turn.honest or turn.hand[:1]


def copies_count(turn: Turn) -> list[Card]:
    return turn.honest or turn.junk[: turn.last.get("count", 1)]


def fibs(rate: float, most: int = 1) -> Lays:
    return lambda turn: turn.junk[: turn.rng.randint(1, most)] if turn.chance(rate) else []


def pads(rate: float) -> Lays:
    return lambda turn: turn.honest + turn.junk[:1] if turn.chance(rate) else []


def lies_while_cheap(turn: Turn) -> list[Card]:
    return turn.junk[:2] if turn.pile < 4 and turn.chance(0.65) else []


def false_opening(turn: Turn) -> list[Card]:
    return turn.junk[: max(1, len(turn.honest))] if not turn.last and turn.chance(0.6) else []


def keeps_one_true(turn: Turn) -> list[Card]:
    return turn.honest[:-1] or (turn.junk[:1] if turn.pile < 4 else [])


def lies_until_caught(turn: Turn) -> list[Card]:
    return turn.junk[:2] if not turn.caught(turn.seat) and turn.chance(0.6) else []


def lies_once_believed(turn: Turn) -> list[Card]:
    return turn.junk[:2] if turn.shown(turn.seat)[-1:] == [True] and turn.chance(0.7) else []


def hurries_when_behind(turn: Turn) -> list[Card]:
    behind = len(turn.hand) > min(turn.sizes) + 5
    return turn.honest + turn.junk[:2] if behind and turn.chance(0.6) else []


def clears_odd_cards(turn: Turn) -> list[Card]:
    odd = [card for card in turn.junk if turn.groups[RANK[card]] == 1]
    return odd[:2] if turn.pile < 6 and turn.chance(0.5) else []


def plans_the_finish(turn: Turn) -> list[Card]:
    return turn.junk[:2] if turn.true and len(turn.junk) <= 2 and turn.chance(0.8) else []


# When to challenge. Everybody has the odd hunch, and now and then lets a doubt go.
def calls(*doubts: Calls, hunch: float = 0.08) -> Calls:
    return lambda turn: turn.chance(0.9 if any(doubt(turn) for doubt in doubts) else hunch)


def stuck(turn: Turn) -> bool:
    return not turn.true


def stuck_and_shy(turn: Turn) -> bool:
    return stuck(turn) and turn.chance(0.55)


def stuck_on_a_pile(turn: Turn) -> bool:
    return stuck(turn) and turn.pile >= 4


def three_at_once(turn: Turn) -> bool:
    return bool(turn.last["count"] == 3)


def several_at_once(turn: Turn) -> bool:
    return turn.last["count"] >= 2 and turn.chance(0.6)


def big_pile(turn: Turn) -> bool:
    return turn.pile >= 7


def growing_pile(turn: Turn) -> bool:
    return turn.chance(turn.pile / 12)


def cheap_look(turn: Turn) -> bool:
    return turn.pile <= 3 and turn.chance(0.5)


def nearly_out(turn: Turn) -> bool:
    return bool(turn.sizes[turn.last["seat"]] <= 3)


def in_the_lead(turn: Turn) -> bool:
    return turn.sizes[turn.last["seat"]] == min(turn.sizes) and turn.chance(0.5)


def known_liar(turn: Turn) -> bool:
    return turn.caught(turn.last["seat"]) and turn.chance(0.7)


def poor_record(turn: Turn) -> bool:
    shown = turn.shown(turn.last["seat"])
    return turn.chance((shown.count(False) + 0.5) / (len(shown) + 2))


def grudge(turn: Turn) -> bool:
    return any(reveal["taker"] == turn.seat for reveal in turn.reveals[-1:]) and turn.chance(0.6)


def second_helping(turn: Turn) -> bool:
    return sum(play["seat"] == turn.last["seat"] for play in turn.plays) > 1


def more_than_four(turn: Turn) -> bool:
    return turn.pile > 4


def does_not_add_up(turn: Turn) -> bool:
    claimed: int = sum(play["count"] for play in turn.plays if play["seat"] != turn.seat)
    return claimed > turn.elsewhere


def holds_several(turn: Turn) -> bool:
    return turn.groups[turn.claim] >= 2 and turn.chance(0.6)


def little_to_lose(turn: Turn) -> bool:
    return len(turn.hand) > min(turn.sizes) + 6 and turn.chance(0.5)


HELD_OUT: dict[str, Bot] = {
    # Beginners.
    "hates to lie, and calls instead": Style(longest, plain, calls(stuck), looks=False),
    "believes nearly everybody": Style(any_held, any_card_if_forced, calls(hunch=0.12), looks=False),
    "plays on a whim": Style(any_live, fibs(0.35, 3), calls(hunch=0.35), looks=False),
    "loves to shout liar": Style(mostly_longest, handful_if_forced, calls(hunch=0.6), looks=False),
    "starts low, a card at a time": Style(lowest, one_by_one, calls(stuck_and_shy), looks=False),
    "spends jokers at once": Style(longest, jokers_too, calls(three_at_once, hunch=0.2), looks=False),
    "copies the player before": Style(highest, copies_count, calls(big_pile, hunch=0.15), looks=False),
    "fibs for the fun of it": Style(any_held, fibs(0.6, 3), calls(several_at_once, hunch=0.2)),
    "afraid of the pile": Style(longest, any_card_if_forced, calls(cheap_look)),
    # Casual players.
    "honest, and calls on a feeling": Style(longest, plain, calls(hunch=0.28)),
    "honest, and doubts a three": Style(mostly_longest, plain, calls(three_at_once, stuck_and_shy)),
    "calls once five are down": Style(longest, two_if_forced, calls(more_than_four)),
    "grows uneasy with the pile": Style(mostly_longest, fibs(0.2), calls(growing_pile)),
    "slips in an extra card": Style(longest, pads(0.4), calls(stuck_and_shy, nearly_out)),
    "leads odd cards to tidy up": Style(shortest, plain, calls(stuck_on_a_pile, three_at_once)),
    "wants revenge for a pile": Style(longest, handful_if_forced, calls(grudge, big_pile, hunch=0.15)),
    "never forgives a lie": Style(any_held, fibs(0.15, 2), calls(known_liar, stuck_and_shy)),
    "behaves after being caught": Style(longest, lies_until_caught, calls(several_at_once, big_pile)),
    "gets reckless when behind": Style(longest, hurries_when_behind, calls(little_to_lose, hunch=0.2)),
    "sits on the jokers": Style(mostly_longest, hoards_jokers, calls(growing_pile, nearly_out)),
    "likes to play in twos": Style(a_pair, two_if_forced, calls(holds_several, stuck_on_a_pile)),
    "picks on whoever is winning": Style(longest, fibs(0.25, 2), calls(in_the_lead, hunch=0.12)),
    "wakes up near the end": Style(mostly_longest, jokers_too, calls(nearly_out, hunch=0.18)),
    "bluffs the lead, then calls if stuck": Style(any_held, false_opening, calls(stuck)),
    # Regulars.
    "honest, and keeps count": Style(longest, plain, calls(does_not_add_up, nearly_out)),
    "lies early, tells the truth late": Style(longest, lies_while_cheap, calls(stuck_on_a_pile, nearly_out)),
    "keeps a true card in reserve": Style(longest, keeps_one_true, calls(stuck_on_a_pile, three_at_once)),
    "doubts a second helping": Style(mostly_longest, fibs(0.25), calls(second_helping, nearly_out)),
    "sheds odd cards on small piles": Style(longest, clears_odd_cards, calls(does_not_add_up)),
    "trades on a good name": Style(longest, lies_once_believed, calls(known_liar, more_than_four)),
    "knows who the liars are": Style(mostly_longest, pads(0.2), calls(poor_record, nearly_out)),
    "makes true cards last": Style(longest, one_by_one, calls(does_not_add_up, stuck_on_a_pile)),
    "judges by the cards in hand": Style(a_pair, fibs(0.3, 2), calls(holds_several, three_at_once, big_pile)),
    "saves the best rank for the end": Style(shortest, plans_the_finish, calls(does_not_add_up, nearly_out)),
    "opens false and waits": Style(longest, false_opening, calls(second_helping, stuck_on_a_pile)),
    "weighs the count and the player": Style(
        mostly_longest, lies_while_cheap, calls(does_not_add_up, poor_record, nearly_out, hunch=0.04)
    ),
}
