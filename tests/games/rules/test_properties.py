"""What holds in every game under every option, checked along seeded matches."""

import json
import re
from dataclasses import replace
from itertools import combinations, product
from random import Random

import pytest

from games.bots.levels import bot_for
from games.rules.cards import in_order
from games.rules.catalog import GAMES
from games.rules.errors import IllegalMove
from games.rules.record import PlayedMove, write_record
from games.rules.result import Reason, conclude
from games.rules.shuffle import Shuffle
from games.rules.verify import verify_record
from games.rules.visibility import Event
from tests.games.rules.positions import through_json

CARD = re.compile(r'"(\d+[oceb]|j\d)"')
#: The dearer checks look at this share of the positions.
SAMPLED = 0.1


def ranks_of(options):
    return [rank for rank in range(1, 13) if options.get("pack") == 48 or rank not in (8, 9)]


def pack_of(options):
    jokers = ["j1", "j2", "j3", "j4"] if options.get("jokers") else []
    return [f"{rank}{suit}" for rank in ranks_of(options) for suit in "oceb"] + jokers


def flat(groups):
    return [card for group in groups for card in group]


def redealt(groups, cards):
    return tuple(in_order(cards.pop() for _ in group) for group in groups)


class EscobaOracle:
    """The rules again, by brute force and from the view alone."""

    targets = (21,)
    longest_hand = 36

    def cards(self, position):
        return [*flat(position.hands), *position.table, *position.stock, *flat(position.piles)]

    def unseen(self, position):
        return "stock", [position.stock]

    def value(self, card):
        return {10: 8, 11: 9, 12: 10}.get(int(card[:-1]), int(card[:-1]))

    def legal(self, view):
        table = view["table"]
        subsets = [subset for size in range(1, len(table) + 1) for subset in combinations(table, size)]
        for card in view["hand"]:
            fifteens = [subset for subset in subsets if sum(map(self.value, (card, *subset))) == 15]
            for capture in fifteens or [()]:
                yield card, frozenset(capture)

    def trials(self, view, rng):
        legal = set(self.legal(view))
        assert len(view["legal"]) == len(legal)
        assert {(move["card"], frozenset(move["capture"])) for move in view["legal"]} == legal
        yield from ((move, True) for move in view["legal"])
        for _ in range(15):
            stranger = rng.choice(pack_of(view["options"]))
            card = rng.choice([*view["hand"], stranger])
            capture = rng.choices([*view["table"], stranger], k=rng.randrange(4))
            allowed = len(set(capture)) == len(capture) and (card, frozenset(capture)) in legal
            yield {"type": "play", "card": card, "capture": capture}, allowed

    def check_event(self, event, position, seat):
        if event["type"] == "score":
            assert sum(map(self.value, event["leftovers"]["cards"])) % 15 == 10
        else:
            hidden = flat(hand for other, hand in enumerate(position.hands) if other != seat)
            assert not set(CARD.findall(json.dumps(event))) & {*hidden, *position.stock}


class MentirosoOracle:
    targets = (1, 3, 5)
    longest_hand = 3000

    def cards(self, position):
        discarded = [f"{rank}{suit}" for rank in position.discarded for suit in "oceb"]
        return [*flat(position.hands), *flat(position.pile), *discarded]

    def unseen(self, position):
        return "pile", position.pile

    def trials(self, view, rng):
        hand, ranks = view["hand"], ranks_of(view["options"])
        yield {"type": "challenge"}, view["pile"] > 0
        assert ("challenge" in view["actions"]) == (view["pile"] > 0)
        assert ("discard" in view["actions"]) == view["discarding"] != ("play" in view["actions"])
        fours = [rank for rank in ranks if all(f"{rank}{suit}" in hand for suit in "oceb")]
        assert view["quartets"] == (fours if view["discarding"] else [])
        for _ in range(8):
            chosen = rng.choices([*fours, rng.choice(ranks)], k=rng.randrange(3))
            allowed = view["discarding"] and len(set(chosen) & set(fours)) == len(chosen)
            yield {"type": "discard", "ranks": chosen}, allowed
            cards = rng.choices([*hand, rng.choice(pack_of(view["options"]))], k=rng.randrange(5))
            claim = rng.choice([view["claim"] or 1, rng.randrange(14)])
            held = 1 <= len(set(cards) & set(hand)) == len(cards) <= 3
            allowed = held and not view["discarding"] and claim in ranks and view["claim"] in (None, claim)
            yield {"type": "play", "cards": cards, "claim": claim}, allowed

    def check_event(self, event, position, seat):
        shown = {key for key, value in event.items() if CARD.search(json.dumps(value))}
        if event["type"] == "hand":
            assert event["cards"] == position.view(seat)["hand"]
        elif event["type"] == "reveal":
            assert shown == ({"cards", "pile"} if seat is not None and seat == event["taker"] else {"cards"})
        else:
            assert shown == ({"cards"} if event["type"] == "play" and seat == event["seat"] else set())


ORACLES = {"escoba": EscobaOracle(), "mentiroso": MentirosoOracle()}


def every_table():
    for name, game in GAMES.items():
        names = [option.name for option in game.choices] + ["target"]
        for values in product(*(option.choices for option in game.choices), ORACLES[name].targets):
            options = dict(zip(names, values, strict=True))
            if not options.get("teams") or options["seats"] == 4:
                yield pytest.param(game, options, id="-".join(map(str, [name, *values])))


def check_moves(game, oracle, position, shuffle, rng):
    for raw, allowed in oracle.trials(position.view(position.turn), rng):
        if allowed:
            assert position.play(game.parse_move(raw), shuffle).position != position
        else:
            with pytest.raises(IllegalMove):
                position.play(game.parse_move(raw), shuffle)


def check_redeal(oracle, position, seat, rng):
    name, groups = oracle.unseen(position)
    others = [() if other == seat else hand for other, hand in enumerate(position.hands)]
    hidden = flat([*others, *groups])
    rng.shuffle(hidden)
    hands = [new or old for new, old in zip(redealt(others, hidden), position.hands, strict=True)]
    groups = redealt(groups, hidden)
    other_world = replace(position, hands=tuple(hands), **{name: groups[0] if name == "stock" else groups})
    assert json.dumps(other_world.view(seat)) == json.dumps(position.view(seat))


def wreck(value):
    for item in list(value.values() if isinstance(value, dict) else value):
        if isinstance(item, dict | list):
            wreck(item)
    value.clear()


def check_storage_and_aliasing(game, options, step, seat):
    def snapshot():
        return json.dumps([step.position.dump(), step.position.view(seat), [e.dump() for e in step.events]])

    before = snapshot()
    assert len(json.dumps(step.position.dump())) < 2000
    assert game.load(options, through_json(step.position.dump())) == step.position
    assert tuple(Event.load(through_json(event.dump())) for event in step.events) == step.events
    wreck([step.position.view(seat), step.position.dump(), [event.seen_by(seat) for event in step.events]])
    assert snapshot() == before


@pytest.mark.parametrize(("game", "options"), list(every_table()))
def test_a_whole_match(game, options, request):
    rng, oracle, seats = Random(request.node.name), ORACLES[game.name], options["seats"]
    assert game.options(options) == options
    shuffle = Shuffle(rng.randbytes(32), tuple(f"cut{seat}" for seat in range(seats)))
    bots, viewers = [bot_for(game.name, level) for level in ("random", "casual")], [None, *range(seats)]
    pack, moves, hand_length = sorted(pack_of(options)), [], 0
    step = game.start(options, shuffle)
    while True:
        position, viewer = step.position, rng.choice(viewers)
        assert sorted(oracle.cards(position)) == pack
        events = [event.seen_by(viewer) for event in step.events]
        types = [event["type"] for event in events]
        # What came before a new deal spoke of the old one's cards.
        for index, event in enumerate(events):
            if "hand" not in types[index + 1 :] or event["type"] == "score":
                oracle.check_event(event, position, viewer)
        hand_length = 0 if "hand" in types else hand_length + 1
        assert hand_length <= oracle.longest_hand
        if rng.random() < SAMPLED or "score" in types or "hand" in types:
            check_storage_and_aliasing(game, options, step, viewer)
            for seat in viewers:
                check_redeal(oracle, position, seat, rng)
            if position.turn is not None:
                check_moves(game, oracle, position, shuffle, rng)
        if position.turn is None:
            break
        move = game.parse_move(rng.choice(bots)(position.view(position.turn), [], rng))
        moves.append(PlayedMove(position.turn, move, auto=rng.random() < 0.1))
        step = position.play(move, shuffle)

    with pytest.raises(IllegalMove, match="match is over"):
        position.play(move, shuffle)
    result = conclude(game, options, position, Reason.TARGET, [])
    assert result["places"].count(1) == 1
    assert result["scores"][result["places"].index(1)] >= options["target"]
    players = [{"name": f"player {seat}"} for seat in range(seats)]
    record = write_record(
        game=game, options=options, players=players, shuffle=shuffle, moves=moves, result=result
    )
    verify_record(through_json(record))
    assert list(map(sum, zip(*(hand["points"] for hand in record["hands"]), strict=True))) == result["scores"]
    dealers = [(shuffle.first_dealer() + number) % seats for number in range(position.hand_number)]
    assert [hand["dealer"] for hand in record["hands"]] == dealers
