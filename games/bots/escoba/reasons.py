"""Why one Escoba move was worse than another: the weightiest plain fact that tells them apart."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import comb

from common.types import Json
from games.bots.escoba.bonuses import chances
from games.bots.escoba.engine import bits
from games.bots.escoba.knowledge import Knowledge
from games.bots.escoba.outlook import taking
from games.bots.escoba.thrown_away import points_thrown_away
from games.rules.cards import COINS, RANK, Card, Cards, suit, without
from games.rules.escoba.captures import FIFTEEN, PACK, VALUE, captures, total
from games.rules.escoba.position import HAND_SIZE
from games.rules.escoba.scoring import SEVEN_OF_COINS

#: Rough points, which only choose among facts that are all true.
_WORTH = {"sevens": 0.35, "coins": 0.2, "cards": 0.08}
_A_CAPTURE = 0.5
#: A rival's chance of a bonus is worth a word from this much.
_A_THREAT = 0.2

Fact = tuple[float, Json]


@dataclass(frozen=True, slots=True)
class _Outcome:
    """What a move takes, and what it leaves to the next player, who is always an opponent."""

    taken: Cards
    table: Cards
    #: The unseen cards that would sweep that table, take the seven of coins from it, or take anything.
    sweepers: Cards
    seven_takers: Cards
    takers: Cards

    def count(self, what: str) -> int:
        return sum(_is_one_of(what, card) for card in self.taken)


def reason(view: Json, log: list[Json], *, played: Json, better: Json) -> Json:
    unseen = unseen_cards(view, log)
    mine, other = (_outcome(move, tuple(view["table"]), unseen) for move in (played, better))
    sizes = view["hand_sizes"]
    held = min(sizes[(view["seat"] + 1) % len(sizes)] or HAND_SIZE, len(unseen))
    facts = [*_gains(mine, other), *_risks(mine, other, len(unseen), held), *_gifts(played, better)]
    if view["options"]["bonuses"]:
        facts += _bonuses(Knowledge.of(view, log), mine, other)
    if thrown := points_thrown_away(view, log, unseen, played, better):
        facts.append((1.1, {"code": "ending", "points": thrown}))
    if not facts:
        return {"code": "plays_out" if view["stock"] else "last_deal"}
    return max(facts, key=lambda fact: fact[0])[1]


def _gains(mine: _Outcome, other: _Outcome) -> Iterator[Fact]:
    if mine.table and not other.table:
        yield 1.5, {"code": "missed_escoba"}
    if SEVEN_OF_COINS in other.taken and SEVEN_OF_COINS not in mine.taken:
        yield 1.2 if SEVEN_OF_COINS in mine.table else 0.7, {"code": "missed_seven_of_coins"}
    for what, worth in _WORTH.items():
        if (more := other.count(what) - mine.count(what)) > 0:
            yield worth * more, {"code": f"fewer_{what}", "count": more}


def _bonuses(known: Knowledge, mine: _Outcome, other: _Outcome) -> Iterator[Fact]:
    """The bonuses that only the better move makes sure of, or puts out of a rival's reach."""
    side = known.side
    for bonus in known.options.bonuses_at_stake:
        played, better = (chances(bonus, taking(known.piles, side, bits(way.taken))) for way in (mine, other))
        if better[side] == 1 > played[side]:
            yield 1.3 * bonus.points, {"code": "missed_bonus", "bonus": bonus.name}
        threat, left = (sum(each[:side] + each[side + 1 :]) for each in (played, better))
        if threat >= _A_THREAT and not left:
            yield 1.3 * bonus.points * threat, {"code": "left_bonus", "bonus": bonus.name}


def _risks(mine: _Outcome, other: _Outcome, unseen: int, held: int) -> Iterator[Fact]:
    def added(risky: Cards, safer: Cards) -> float:
        """How much likelier the next player is to hold one of the first cards than one of the second."""
        return (comb(unseen - len(safer), held) - comb(unseen - len(risky), held)) / comb(unseen, held)

    if (risk := added(mine.sweepers, other.sweepers)) > 0:
        values = {"total": total(mine.table), "rank": RANK[mine.sweepers[0]], "count": len(mine.sweepers)}
        yield 1.5 * risk, {"code": "left_escoba", **values}
    if (risk := added(mine.seven_takers, other.seven_takers)) > 0:
        yield 2 * risk, {"code": "left_seven_of_coins", "count": len(mine.seven_takers)}
    if (risk := added(mine.takers, other.takers)) > 0:
        values = {"count": len(mine.takers), "instead": len(other.takers), "unseen": unseen}
        yield _A_CAPTURE * risk, {"code": "left_captures", **values}


def _gifts(played: Json, better: Json) -> Iterator[Fact]:
    for what in ("sevens", "coins"):
        laid, kept = (not move["capture"] and _is_one_of(what, move["card"]) for move in (played, better))
        if laid and not kept:
            yield _WORTH[what] / 2, {"code": f"laid_{what}"}


def _is_one_of(what: str, card: Card) -> bool:
    return {"sevens": RANK[card] == 7, "coins": suit(card) == COINS, "cards": True}[what]


def _outcome(move: Json, table: Cards, unseen: Cards) -> _Outcome:
    card, capture = move["card"], move["capture"]
    table = without(table, capture) if capture else (*table, card)
    replies = {reply: captures(reply, table) for reply in unseen}
    return _Outcome(
        taken=(card, *capture) if capture else (),
        table=table,
        sweepers=tuple(reply for reply in unseen if VALUE[reply] + total(table) == FIFTEEN),
        seven_takers=tuple(reply for reply in unseen if any(SEVEN_OF_COINS in way for way in replies[reply])),
        takers=tuple(reply for reply in unseen if replies[reply]),
    )


def unseen_cards(view: Json, log: list[Json]) -> Cards:
    seen = {*view["hand"], *view["table"]}
    for event in log:
        seen.update(event.get("capture", ()))
        if event["type"] == "play":
            seen.add(event["card"])
    return without(PACK, seen)
