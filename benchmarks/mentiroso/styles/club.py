"""Thirty-six members of an ordinary club, and the rules of thumb by which each plays Mentiroso."""

from benchmarks.mentiroso.styles.habits import Calls, Lays, Leads, all_true, highest, lowest, shortest, singly
from benchmarks.mentiroso.styles.turn import Style, Turn, longest
from games.bots.levels import Bot
from games.rules.cards import RANK, Card


# What they lead.
def first_seen(turn: Turn) -> int:
    return next(RANK[card] for card in turn.hand if card in RANK)


def a_pair(turn: Turn) -> int:
    return next((rank for rank in turn.held if turn.groups[rank] >= 2), longest(turn))


def aces_if_any(turn: Turn) -> int:
    return 1 if 1 in turn.held else longest(turn)


def feint(often: float) -> Leads:
    """Now and then names a rank that is not in hand."""

    def lead(turn: Turn) -> int:
        missing = [rank for rank in turn.live if rank not in turn.held]
        return turn.rng.choice(missing) if missing and turn.chance(often) else longest(turn)

    return lead


# What they lay. An empty list means the true cards, or failing those one false card.
def plainly(turn: Turn) -> list[Card]:
    return []


def keeps_one_back(turn: Turn) -> list[Card]:
    return turn.honest[:-1]


def lies_in_pairs(turn: Turn) -> list[Card]:
    return turn.honest or turn.junk[:2]


def any_old_cards(turn: Turn) -> list[Card]:
    return turn.honest or [card for card in turn.hand if card in turn.junk][: turn.rng.randint(1, 3)]


def copies_the_count(turn: Turn) -> list[Card]:
    return (turn.honest or turn.junk)[: turn.last.get("count", 3)]


def hoards_jokers(turn: Turn) -> list[Card]:
    return [card for card in turn.true if card in RANK] or (turn.junk[:1] if len(turn.hand) > 4 else [])


def slips_one_in(often: float) -> Lays:
    return lambda turn: turn.honest[:2] + turn.junk[:1] if turn.chance(often) else []


def bluffs(often: float, most: int) -> Lays:
    return lambda turn: turn.junk[: turn.rng.randint(1, most)] if turn.chance(often) else []


def lies_while_cheap(turn: Turn) -> list[Card]:
    return turn.junk[:2] if turn.pile < 4 and turn.chance(0.7) else []


def lies_first_time_round(turn: Turn) -> list[Card]:
    played = any(play["seat"] == turn.seat for play in turn.plays)
    return turn.junk[:1] if not played and turn.chance(0.75) else turn.honest[:2]


def dumps_when_behind(turn: Turn) -> list[Card]:
    return (turn.honest + turn.junk)[:3] if len(turn.hand) > min(turn.sizes) + 6 and turn.chance(0.6) else []


def once_bitten(turn: Turn) -> list[Card]:
    return [] if turn.caught(turn.seat) else bluffs(0.45, 2)(turn)


def trades_on_a_good_name(turn: Turn) -> list[Card]:
    return turn.junk[:2] if turn.shown(turn.seat)[-1:] == [True] and turn.chance(0.6) else []


def saves_truth_for_last(turn: Turn) -> list[Card]:
    return turn.junk if len(turn.junk) <= 2 and turn.honest and turn.chance(0.7) else []


# When they call.
def claimed(turn: Turn) -> int:
    return sum(play["count"] for play in turn.plays if play["seat"] != turn.seat)


def hunch(often: float) -> Calls:
    return lambda turn: turn.chance(often)


def when_stuck(often: float) -> Calls:
    return lambda turn: not turn.true and turn.chance(often)


def pile_reaches(size: int) -> Calls:
    return lambda turn: turn.pile >= size and turn.chance(0.8)


def nearly_out(cards: int) -> Calls:
    return lambda turn: turn.sizes[turn.last["seat"]] <= cards and turn.chance(0.85)


def only_when_cheap(turn: Turn) -> bool:
    return turn.chance(0.45 if turn.pile <= 4 else 0.08)


def growing_doubt(turn: Turn) -> bool:
    return turn.chance(min(0.8, 0.06 * turn.pile))


def threes(turn: Turn) -> bool:
    return turn.last["count"] == 3 and turn.chance(0.85)


def by_the_count(turn: Turn) -> bool:
    return turn.chance(0.2 * turn.last["count"] - 0.05)


def too_many_claimed(turn: Turn) -> bool:
    return claimed(turn) > turn.elsewhere and turn.chance(0.8)


def far_too_many_claimed(turn: Turn) -> bool:
    return claimed(turn) > turn.elsewhere + 2 and turn.chance(0.9)


def holds_several(turn: Turn) -> bool:
    return turn.groups[turn.claim] >= 2 and turn.chance(0.6)


def second_helping(turn: Turn) -> bool:
    return sum(play["seat"] == turn.last["seat"] for play in turn.plays) >= 2 and turn.chance(0.75)


def known_liar(turn: Turn) -> bool:
    return turn.chance(0.65 if turn.caught(turn.last["seat"]) else 0.15)


def by_their_record(turn: Turn) -> bool:
    shown = turn.shown(turn.last["seat"])
    return turn.chance((shown.count(False) + 1) / (len(shown) + 2) * (0.5 if turn.true else 1))


def pays_back(turn: Turn) -> bool:
    losses = [reveal for reveal in turn.reveals[-2:] if reveal["taker"] == turn.seat]
    return turn.chance(0.55 if losses else 0.2)


def shy_after_a_miss(turn: Turn) -> bool:
    mine = [reveal["truthful"] for reveal in turn.reveals if reveal["challenger"] == turn.seat]
    return turn.chance(0.12 if mine[-1:] == [True] else 0.4)


def nothing_to_lose(turn: Turn) -> bool:
    return turn.chance(0.5 if len(turn.hand) == max(turn.sizes) else 0.12)


def either(*habits: Calls) -> Calls:
    return lambda turn: any(habit(turn) for habit in habits)


CLUB: dict[str, Bot] = {
    # Beginners.
    "hates lying, calls instead": Style(longest, plainly, when_stuck(0.9), looks=False),
    "timid, one card at a time": Style(first_seen, singly, hunch(0.12), looks=False),
    "plays on a whim": Style(first_seen, any_old_cards, hunch(0.3), looks=False),
    "child who loves to shout liar": Style(highest, bluffs(0.35, 3), hunch(0.55), looks=False),
    "works up from the low cards": Style(lowest, plainly, either(when_stuck(0.5), hunch(0.1))),
    "does as the last player did": Style(first_seen, copies_the_count, growing_doubt, looks=False),
    "spends jokers at once": Style(longest, all_true, either(threes, when_stuck(0.35)), looks=False),
    "chats, and wakes at a big pile": Style(first_seen, plainly, pile_reaches(8), looks=False),
    "sheds odd cards first": Style(shortest, plainly, either(when_stuck(0.45), threes)),
    "has just found out about bluffing": Style(feint(0.35), bluffs(0.5, 3), by_the_count, looks=False),
    # The weekly crowd.
    "straight, doubts big plays": Style(longest, plainly, by_the_count),
    "straight, guards the finish": Style(longest, plainly, either(when_stuck(0.55), nearly_out(2))),
    "sneaks in an extra card": Style(longest, slips_one_in(0.4), either(threes, hunch(0.18))),
    "likes pairs, true or false": Style(a_pair, lies_in_pairs, either(holds_several, when_stuck(0.35))),
    "afraid of the pile": Style(longest, lies_while_cheap, only_when_cheap),
    "grows uneasy with the pile": Style(longest, bluffs(0.2, 2), growing_doubt),
    "remembers who was caught": Style(longest, slips_one_in(0.15), known_liar),
    "wants revenge after a pile": Style(highest, dumps_when_behind, pays_back),
    "loses nerve when it goes wrong": Style(longest, once_bitten, shy_after_a_miss),
    "reckless when behind": Style(longest, dumps_when_behind, either(nothing_to_lose, nearly_out(1))),
    "opens with aces for luck": Style(aces_if_any, any_old_cards, either(pile_reaches(6), threes)),
    "hoards jokers": Style(longest, hoards_jokers, either(by_the_count, nearly_out(2))),
    "ekes out the true cards": Style(longest, singly, either(when_stuck(0.65), nearly_out(1))),
    "trusts people until the end": Style(a_pair, slips_one_in(0.25), either(nearly_out(3), hunch(0.1))),
    "the club's showman": Style(feint(0.25), slips_one_in(0.7), either(hunch(0.3), nearly_out(2))),
    "believes nobody twice": Style(first_seen, bluffs(0.15, 1), either(second_helping, when_stuck(0.25))),
    "judges by their own hand": Style(longest, any_old_cards, either(holds_several, growing_doubt)),
    "calls only when quite sure": Style(longest, lies_in_pairs, either(far_too_many_claimed, hunch(0.05))),
    # Thoughtful regulars.
    "counts the claims": Style(longest, plainly, either(too_many_claimed, nearly_out(1))),
    "keeps a true card in reserve": Style(longest, keeps_one_back, either(too_many_claimed, when_stuck(0.4))),
    "lies early, true later": Style(longest, lies_first_time_round, either(second_helping, nearly_out(2))),
    "keeps everyone's record": Style(a_pair, bluffs(0.25, 2), either(by_their_record, nearly_out(1))),
    "cashes in a good name": Style(longest, trades_on_a_good_name, either(known_liar, far_too_many_claimed)),
    "plans the way out": Style(
        shortest, saves_truth_for_last, either(too_many_claimed, nearly_out(2), when_stuck(0.25))
    ),
    "weighs what a pile would cost": Style(
        feint(0.15), lies_while_cheap, either(too_many_claimed, when_stuck(0.3), nearly_out(2))
    ),
    "old hand who mixes it up": Style(
        feint(0.1), bluffs(0.3, 2), either(by_their_record, far_too_many_claimed, nearly_out(2))
    ),
}
