"""Which very cards each seat may hold, for a puzzle's clues. The bots' `Memory` knows only their ranks."""

from dataclasses import dataclass, field

from common.types import Json
from games.bots.mentiroso.masks import OF_RANK, Mask, mask_of
from games.rules.cards import pack


@dataclass(slots=True)
class Play:
    seat: int
    count: int
    #: Empty unless the viewer played them, saw them turned up, or took the pile.
    cards: Mask = 0


@dataclass(slots=True)
class Round:
    """From a lead until someone takes the pile."""

    #: For each seat, the cards that it may have held at the lead. The viewer's are exact.
    possible: list[Mask]
    claim: int = 0
    plays: list[Play] = field(default_factory=list)

    def seen(self) -> Mask:
        return sum(play.cards for play in self.plays)

    def possible_in(self, play: Play) -> Mask:
        return play.cards or self.possible[play.seat] & ~self.seen()

    def possible_afterwards(self, taker: int) -> list[Mask]:
        seen = self.seen()
        possible = [cards & ~seen for cards in self.possible]
        for play in self.plays:
            possible[taker] |= play.cards or possible[play.seat]
        return possible


def current_round(view: Json, log: list[Json]) -> Round:
    """Before its lead, it has no plays."""
    current = _first_round(view, log[0]["cards"] if log else view["hand"])
    for event in log:
        if event["type"] == "play":
            current.claim = event["claim"]
            current.plays.append(Play(event["seat"], event["count"], mask_of(event.get("cards", ()))))
        elif event["type"] == "reveal" and event["taker"] is not None and current.plays:
            _turn_up(current, event)
            current = Round(current.possible_afterwards(event["taker"]))
        elif event["type"] == "discard":
            gone = sum(OF_RANK[rank] for rank in event["ranks"])
            current.possible = [cards & ~gone for cards in current.possible]
    return current if _leads_to(current, view) else _round_in_view(view)


def _first_round(view: Json, hand: list[str], *, gone: Mask = 0) -> Round:
    options, mine = view["options"], mask_of(hand)
    others = mask_of(pack(options["pack"], jokers=options["jokers"])) & ~mine & ~gone
    return Round([mine if seat == view["seat"] else others for seat in range(options["seats"])])


def _turn_up(current: Round, reveal: Json) -> None:
    current.plays[-1].cards = mask_of(reveal["cards"])
    if pile := reveal.get("pile"):
        for play in current.plays:
            play.cards, pile = mask_of(pile[: play.count]), pile[play.count :]


def _leads_to(current: Round, view: Json) -> bool:
    hand = current.possible[view["seat"]] & ~current.seen()
    return hand == mask_of(view["hand"]) and sum(play.count for play in current.plays) == view["pile"]


def _round_in_view(view: Json) -> Round:
    """What the view alone tells, for an arranged position that no log leads to."""
    current = _first_round(view, view["hand"], gone=sum(OF_RANK[rank] for rank in view["discarded"]))
    if last := view["last_play"]:
        current.claim, current.plays = view["claim"], [Play(last["seat"], last["count"])]
    return current
