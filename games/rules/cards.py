"""The Spanish pack. A card is its code: the printed number and a suit letter, or `j1` to `j4`."""

from collections.abc import Collection, Iterable, Sequence

from games.rules.errors import IllegalMove, MalformedMove
from games.rules.wording import gettext_noop

Card = str
Cards = tuple[Card, ...]

SUITS = "oceb"
COINS = "o"
JOKERS: Cards = ("j1", "j2", "j3", "j4")
#: The ranks of each size of pack.
RANKS = {40: (1, 2, 3, 4, 5, 6, 7, 10, 11, 12), 48: (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12)}
#: Each card's printed number. Jokers have none.
RANK = {f"{rank}{suit}": rank for rank in RANKS[48] for suit in SUITS}


def pack(size: int, *, jokers: bool = False) -> Cards:
    return tuple(card for card, rank in RANK.items() if rank in RANKS[size]) + (JOKERS if jokers else ())


_ORDER = {card: index for index, card in enumerate(pack(48, jokers=True))}


def suit(card: Card) -> str:
    return card[-1]


def in_order(cards: Iterable[Card]) -> Cards:
    """By rank, then suit, with jokers last, so that the order says nothing of where the cards came from."""
    return tuple(sorted(cards, key=_ORDER.__getitem__))


def without(cards: Cards, gone: Collection[Card]) -> Cards:
    return tuple(card for card in cards if card not in gone)


def replaced(groups: tuple[Cards, ...], index: int, cards: Cards) -> tuple[Cards, ...]:
    return (*groups[:index], cards, *groups[index + 1 :])


def deal(cards: Cards, *, seats: int, dealer: int) -> tuple[Cards, ...]:
    """Each seat's share of the cards, given out one at a time from the dealer's right."""
    return tuple(in_order(cards[(seat - dealer - 1) % seats :: seats]) for seat in range(seats))


def parse_card(raw: object, known: Collection[Card], *, key: str) -> Card:
    if not isinstance(raw, str) or raw not in known:
        raise MalformedMove(
            gettext_noop("“%(key)s” names something that is not a card of this game, such as 7o or 12b."),
            key=key,
        )
    return raw


def parse_cards(raw: object, known: Collection[Card], *, key: str) -> list[Card]:
    if not isinstance(raw, list):
        raise MalformedMove(gettext_noop("“%(key)s” must be a list of cards."), key=key)
    return list(in_order(parse_card(item, known, key=key) for item in raw))


def require_distinct(cards: Sequence[Card]) -> None:
    seen = set()
    for card in cards:
        if card in seen:
            raise IllegalMove(gettext_noop("The card %(card)s is named twice."), card=card)
        seen.add(card)


def require_held(cards: Sequence[Card], hand: Cards) -> None:
    for card in cards:
        if card not in hand:
            raise IllegalMove(gettext_noop("The card %(card)s is not in your hand."), card=card)
