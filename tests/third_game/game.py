"""Alta, the least that a game can be: each seat shows one of three cards, and the highest wins the hand."""

from collections import Counter
from dataclasses import asdict, dataclass, replace

from games.rules import ranking
from games.rules.cards import deal, in_order, pack, parse_card, replaced, require_held, without
from games.rules.game import Step, mover, typed_move
from games.rules.options import check_options, seats_option
from games.rules.visibility import Event, common_view

PACK = pack(40)


@dataclass(frozen=True)
class AltaPosition:
    options: dict
    hand_number: int
    dealer: int
    turn: int | None
    hands: tuple
    table: tuple
    scores: tuple
    last_hand: dict | None

    def places(self):
        return ranking.places(self.scores)

    def play(self, move, shuffle):
        seat, card = mover(self.turn), move["card"]
        require_held([card], self.hands[seat])
        hands = replaced(self.hands, seat, without(self.hands[seat], [card]))
        after = replace(self, turn=(seat + 1) % len(hands), hands=hands, table=(*self.table, card))
        step = after._score(shuffle) if seat == self.dealer else Step(after, ())
        return Step(step.position, (Event({"type": "play", "seat": seat, "card": card}), *step.events))

    def forced_move(self):
        return None

    def view(self, seat):
        playable = self.hands[seat] if seat is not None and seat == self.turn else ()
        return common_view(self, seat, game="alta", options=dict(self.options)) | {
            "table": list(self.table),
            "legal": [{"type": "play", "card": card} for card in playable],
        }

    def face_up(self):
        return {"hands": [list(hand) for hand in self.hands]}

    def dump(self):
        return {key: value for key, value in asdict(self).items() if key != "options"}

    def _score(self, shuffle):
        seats = len(self.hands)
        winner = (self.dealer + 1 + self.table.index(in_order(self.table)[-1])) % seats
        points = [int(seat == winner) for seat in range(seats)]
        scores = tuple(map(sum, zip(self.scores, points, strict=True)))
        scored, sheet = Event({"type": "score", "points": points}), {"number": self.hand_number}
        if scores[winner] >= self.options["target"]:
            return Step(replace(self, turn=None, scores=scores, last_hand=sheet), (scored,))
        step = deal_hand(self.options, shuffle, self.hand_number + 1, self.turn, scores, sheet)
        return Step(step.position, (scored, *step.events))


def deal_hand(options, shuffle, number, dealer, scores, last_hand):
    seats = options["seats"]
    hands = deal(shuffle.deck(PACK, number)[: 3 * seats], seats=seats, dealer=dealer)
    position = AltaPosition(options, number, dealer, (dealer + 1) % seats, hands, (), scores, last_hand)
    return Step(position, (Event.dealing({"type": "hand", "number": number, "dealer": dealer}, hands),))


class Alta:
    name = "alta"
    title = "Alta"
    target_label = "Hands"
    choices = (seats_option(most=3),)
    ladders = {"alta": "Alta"}
    statistics = ()

    def options(self, given):
        return check_options(given, self.choices, default_target=2)

    def sides(self, options):
        return [[seat] for seat in range(options["seats"])]

    def ladder(self, options):
        return "alta"

    def parse_move(self, raw):
        return {"type": "play", "card": parse_card(typed_move(raw, ["play"]).get("card"), PACK, key="card")}

    def start(self, options, shuffle):
        return deal_hand(options, shuffle, 1, shuffle.first_dealer(), (0,) * options["seats"], None)

    def load(self, options, dumped):
        tuples = {key: tuple(dumped[key]) for key in ("table", "scores")}
        return AltaPosition(options, **dumped | tuples | {"hands": tuple(map(tuple, dumped["hands"]))})

    def tally(self, options, steps):
        return [Counter() for _ in range(options["seats"])]


GAME = Alta()
