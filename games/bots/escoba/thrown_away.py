"""Which points an Escoba move threw away, once counting the cards shows where they all are."""

from common.types import Json
from games.rules.cards import Cards, replaced
from games.rules.escoba.captures import legal_moves
from games.rules.escoba.position import EscobaOptions, EscobaPosition
from games.rules.game import Position
from games.rules.shuffle import Shuffle

#: With more cards on the table there are too many ways to capture them.
_MAX_TABLE = 8
#: The hand that follows is dealt but never looked at.
_ANY_SHUFFLE = Shuffle(b"", ())

#: For each line of the score sheet, one side's points less the mean of the others'.
Leads = dict[str, float]


def points_thrown_away(view: Json, log: list[Json], unseen: Cards, played: Json, better: Json) -> list[str]:
    """What the better move gains on, with best play by all. Empty while the ending can't be worked out."""
    holders = [seat for seat, size in enumerate(view["hand_sizes"]) if size and seat != view["seat"]]
    if view["stock"] or len(holders) > 1 or len(view["table"]) > _MAX_TABLE:
        return []
    position = _position(view, log, dict.fromkeys(holders, unseen))
    side = position.options.side_of(view["seat"])
    mine, other = (_best_line(position, move, side) for move in (played, better))
    return [name for name in mine | other if other.get(name, 0) > mine.get(name, 0)]


def _position(view: Json, log: list[Json], others: dict[int, Cards]) -> EscobaPosition:
    options = EscobaOptions(**view["options"])
    hands = others | {view["seat"]: tuple(view["hand"])}
    piles: tuple[Cards, ...] = ((),) * options.side_count
    taker = None
    for event in log:
        if taken := event.get("capture"):
            taker = options.side_of(event["seat"])
            played = [event["card"]] if event["type"] == "play" else []
            piles = replaced(piles, taker, (*piles[taker], *played, *taken))
    return EscobaPosition(
        options=options,
        hand_number=view["hand_number"],
        dealer=view["dealer"],
        turn=view["seat"],
        hands=tuple(hands.get(seat, ()) for seat in range(options.seats)),
        table=tuple(view["table"]),
        stock=(),
        piles=piles,
        escobas=tuple(view["escobas"]),
        last_taker=taker,
        scores=tuple(view["scores"]),
        last_hand=None,
    )


def _best_line(before: Position, move: Json, side: int) -> Leads:
    after = before.play(move, _ANY_SHUFFLE).position
    assert isinstance(after, EscobaPosition)
    if after.last_hand:
        return _leads(after.last_hand, side)
    assert after.turn is not None
    prefer = max if after.options.side_of(after.turn) == side else min
    lines = (_best_line(after, reply, side) for reply in legal_moves(after.hands[after.turn], after.table))
    return prefer(lines, key=lambda leads: sum(leads.values()))


def _leads(sheet: Json, side: int) -> Leads:
    sides = range(len(sheet["points"]))
    points = {"escobas": sheet["escobas"]}
    for category in sheet["categories"]:
        points[category["name"]] = [int(category["winner"] == each) for each in sides]
    for bonus in sheet.get("bonuses", ()):
        points[bonus["name"]] = [bonus["points"] * (bonus["winner"] == each) for each in sides]
    return {name: won[side] - (sum(won) - won[side]) / (len(won) - 1) for name, won in points.items()}
