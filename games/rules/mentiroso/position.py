"""A match of Mentiroso at one moment, and the way from each moment to the next."""

from dataclasses import dataclass, replace
from typing import Self

from common.types import Json
from games.rules import ranking
from games.rules.cards import RANK, Cards, deal, in_order, pack, replaced, without
from games.rules.game import Step, mover
from games.rules.mentiroso import legality
from games.rules.mentiroso.claims import is_true, quartets
from games.rules.options import TableOptions
from games.rules.plain import copied
from games.rules.shuffle import Shuffle
from games.rules.visibility import Event, common_view

#: Players could pass the pile round for ever, so a hand stops after this many plays.
MAX_PLAYS = 1000


@dataclass(frozen=True, slots=True)
class MentirosoOptions(TableOptions):
    pack: int
    jokers: bool
    target: int

    def dump(self) -> Json:
        return {"seats": self.seats, "pack": self.pack, "jokers": self.jokers, "target": self.target}


@dataclass(frozen=True, slots=True)
class MentirosoPosition:
    options: MentirosoOptions
    hand_number: int
    dealer: int
    turn: int | None
    hands: tuple[Cards, ...]
    scores: tuple[int, ...]
    #: The cards that each seat was left with, added up over the finished hands.
    cards_left: tuple[int, ...]
    last_hand: Json | None
    #: This round's plays, oldest first, and the rank that they claim.
    pile: tuple[Cards, ...] = ()
    claim: int | None = None
    #: Who made the round's last play.
    last_player: int | None = None
    #: The seat to move has just taken the pile, and holds a quartet.
    discarding: bool = False
    discarded: tuple[int, ...] = ()
    plays: int = 0

    def places(self) -> list[int]:
        return ranking.places([(won, -left) for won, left in zip(self.scores, self.cards_left, strict=True)])

    def play(self, move: Json, shuffle: Shuffle) -> Step:
        seat = mover(self.turn)
        legality.require_open(move["type"], self._actions())
        if move["type"] == "play":
            after, events = self._put_down(seat, tuple(move["cards"]), move["claim"])
        elif move["type"] == "challenge":
            after, events = self._turn_up(challenger=seat)
        else:
            after, events = self._discard(seat, move["ranks"])
        if not after.hands[seat]:
            step = after._score(seat, "quartets" if move["type"] == "discard" else "last_cards", shuffle)
        elif after.plays >= MAX_PLAYS and not after.discarding:
            step = after._score(after._nearest_to_winning(), "stalled", shuffle)
        else:
            return Step(after, events)
        return Step(step.position, events + step.events)

    def forced_move(self) -> None:
        """Even a last card leaves a choice, of claims or of a challenge, and a quartet may be kept."""

    def view(self, seat: int | None) -> Json:
        hand = () if seat is None else self.hands[seat]
        to_move = seat is not None and seat == self.turn
        return common_view(self, seat, game="mentiroso", options=self.options.dump()) | {
            "pile": sum(map(len, self.pile)),
            "claim": self.claim,
            "last_play": {"seat": self.last_player, "count": len(self.pile[-1])} if self.pile else None,
            "discarded": list(self.discarded),
            "discarding": self.discarding,
            "quartets": quartets(hand) if to_move and self.discarding else [],
            "actions": self._actions() if to_move else [],
        }

    def face_up(self) -> Json:
        pile = []
        if self.last_player is not None and self.claim is not None:
            # Nobody may pass, so a round's plays come from one seat after another.
            for offset, cards in enumerate(self.pile, start=1 - len(self.pile)):
                seat = (self.last_player + offset) % self.options.seats
                truthful = all(is_true(card, self.claim) for card in cards)
                pile.append({"seat": seat, "cards": list(cards), "truthful": truthful})
        return {"hands": [list(hand) for hand in self.hands], "pile": pile}

    def dump(self) -> Json:
        return {
            "hand_number": self.hand_number,
            "dealer": self.dealer,
            "turn": self.turn,
            "hands": [list(hand) for hand in self.hands],
            "scores": list(self.scores),
            "cards_left": list(self.cards_left),
            "last_hand": copied(self.last_hand),
            "pile": [list(cards) for cards in self.pile],
            "claim": self.claim,
            "last_player": self.last_player,
            "discarding": self.discarding,
            "discarded": list(self.discarded),
            "plays": self.plays,
        }

    @classmethod
    def load(cls, options: MentirosoOptions, dumped: Json) -> Self:
        return cls(
            options=options,
            hand_number=dumped["hand_number"],
            dealer=dumped["dealer"],
            turn=dumped["turn"],
            hands=tuple(map(tuple, dumped["hands"])),
            scores=tuple(dumped["scores"]),
            cards_left=tuple(dumped["cards_left"]),
            last_hand=copied(dumped["last_hand"]),
            pile=tuple(map(tuple, dumped["pile"])),
            claim=dumped["claim"],
            last_player=dumped["last_player"],
            discarding=dumped["discarding"],
            discarded=tuple(dumped["discarded"]),
            plays=dumped["plays"],
        )

    @classmethod
    def deal_hand(
        cls,
        options: MentirosoOptions,
        shuffle: Shuffle,
        *,
        number: int,
        dealer: int,
        scores: tuple[int, ...],
        cards_left: tuple[int, ...],
        last_hand: Json | None,
    ) -> Step:
        deck = shuffle.deck(pack(options.pack, jokers=options.jokers), number)
        hands = deal(deck, seats=options.seats, dealer=dealer)
        position = cls(
            options, number, dealer, options.right_of(dealer), hands, scores, cards_left, last_hand
        )
        return Step(position, (Event.dealing({"type": "hand", "number": number, "dealer": dealer}, hands),))

    def _actions(self) -> list[str]:
        if self.discarding:
            return ["discard"]
        return ["play", "challenge"] if self.pile else ["play"]

    def _put_down(self, seat: int, cards: Cards, claim: int) -> tuple[Self, tuple[Event, ...]]:
        legality.require_playable(cards, self.hands[seat])
        legality.require_claimable(claim, round_claim=self.claim, pack_size=self.options.pack)
        after = replace(
            self,
            turn=self.options.right_of(seat),
            hands=replaced(self.hands, seat, without(self.hands[seat], cards)),
            pile=(*self.pile, cards),
            claim=claim,
            last_player=seat,
            plays=self.plays + 1,
        )
        played = Event(
            {"type": "play", "seat": seat, "count": len(cards), "claim": claim}, {seat: {"cards": [*cards]}}
        )
        if after.hands[seat]:
            return after, (played,)
        after, events = after._turn_up(challenger=None)
        return after, (played, *events)

    def _turn_up(self, *, challenger: int | None) -> tuple[Self, tuple[Event, ...]]:
        """Show the last play, on a challenge or because it was its player's last cards."""
        assert self.claim is not None
        truthful = all(is_true(card, self.claim) for card in self.pile[-1])
        taker = challenger if truthful else self.last_player
        pile = [card for cards in self.pile for card in cards]
        shown = {
            "type": "reveal",
            "seat": self.last_player,
            "cards": list(self.pile[-1]),
            "claim": self.claim,
            "truthful": truthful,
            "challenger": challenger,
            "taker": taker,
            "taken": 0 if taker is None else len(pile),
        }
        if taker is None:
            return self, (Event(shown),)
        hand = in_order((*self.hands[taker], *pile))
        discarding = bool(quartets(hand))
        after = replace(
            self,
            turn=taker if discarding else self.options.right_of(taker),
            hands=replaced(self.hands, taker, hand),
            pile=(),
            claim=None,
            last_player=None,
            discarding=discarding,
        )
        return after, (Event(shown, {taker: {"pile": pile}}),)

    def _discard(self, seat: int, ranks: list[int]) -> tuple[Self, tuple[Event, ...]]:
        legality.require_quartets(ranks, self.hands[seat])
        kept = tuple(card for card in self.hands[seat] if RANK.get(card) not in ranks)
        after = replace(
            self,
            turn=self.options.right_of(seat),
            hands=replaced(self.hands, seat, kept),
            discarding=False,
            discarded=tuple(sorted((*self.discarded, *ranks))),
        )
        return after, (Event({"type": "discard", "seat": seat, "ranks": [*ranks]}),)

    def _nearest_to_winning(self) -> int:
        """The seat with the fewest cards; among equals, the one whose turn comes first."""
        seats, next_to_move = self.options.seats, mover(self.turn)
        return min(range(seats), key=lambda seat: (len(self.hands[seat]), (seat - next_to_move) % seats))

    def _score(self, winner: int, reason: str, shuffle: Shuffle) -> Step:
        points = [int(seat == winner) for seat in range(self.options.seats)]
        held = [len(hand) for hand in self.hands]
        scores = tuple(map(sum, zip(self.scores, points, strict=True)))
        cards_left = tuple(map(sum, zip(self.cards_left, held, strict=True)))
        sheet = {
            "number": self.hand_number,
            "dealer": self.dealer,
            "winner": winner,
            "reason": reason,
            "points": points,
            "cards_left": held,
        }
        scored = Event({"type": "score", "points": [*points], "winner": winner, "reason": reason})
        if scores[winner] >= self.options.target:
            over = replace(self, turn=None, scores=scores, cards_left=cards_left, last_hand=sheet)
            return Step(over, (scored,))
        step = self.deal_hand(
            self.options,
            shuffle,
            number=self.hand_number + 1,
            dealer=self.options.right_of(self.dealer),
            scores=scores,
            cards_left=cards_left,
            last_hand=sheet,
        )
        return Step(step.position, (scored, *step.events))
