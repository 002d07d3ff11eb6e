"""Why a well-formed move of Mentiroso may be refused."""

from collections.abc import Sequence

from games.rules.cards import RANKS, Card, Cards, require_distinct, require_held
from games.rules.errors import IllegalMove
from games.rules.mentiroso.claims import MAX_CARDS, quartets
from games.rules.wording import gettext_noop


def require_open(action: str, actions: Sequence[str]) -> None:
    if action in actions:
        return
    if "discard" in actions:
        raise IllegalMove(gettext_noop("First choose which quartets to discard, if any."))
    if action == "challenge":
        raise IllegalMove(gettext_noop("There is no play to challenge: it is your lead."))
    raise IllegalMove(gettext_noop("You can only discard a quartet just after taking the pile."))


def require_playable(cards: Sequence[Card], hand: Cards) -> None:
    require_distinct(cards)
    if not 1 <= len(cards) <= MAX_CARDS:
        raise IllegalMove(gettext_noop("Play one, two or three cards."))
    require_held(cards, hand)


def require_claimable(claim: int, *, round_claim: int | None, pack_size: int) -> None:
    if round_claim is not None and claim != round_claim:
        raise IllegalMove(gettext_noop("You must claim this round's rank, %(rank)s."), rank=round_claim)
    if claim not in RANKS[pack_size]:
        raise IllegalMove(
            gettext_noop("The claim must be a rank of this pack: %(ranks)s."), ranks=_listed(RANKS[pack_size])
        )


def require_quartets(ranks: Sequence[int], hand: Cards) -> None:
    if len(set(ranks)) < len(ranks):
        raise IllegalMove(gettext_noop("A rank is named twice."))
    held = quartets(hand)
    if not set(ranks) <= set(held):
        raise IllegalMove(
            gettext_noop("You can only discard ranks of which you hold all four cards: %(ranks)s."),
            ranks=_listed(held),
        )


def _listed(ranks: Sequence[int]) -> str:
    return ", ".join(map(str, ranks))
