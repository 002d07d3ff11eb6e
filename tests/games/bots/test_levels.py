from random import Random

import pytest

from games.bots.levels import LEVELS, automatic_player, bot_for, bots_of
from games.bots.simulation import NamedBot, play_match
from games.rules.catalog import GAMES
from games.rules.shuffle import Shuffle
from tests.games.rules.positions import MENTIROSO, cards, escoba, mentiroso, move

SEEDS = range(200)


def answers(bot, position):
    return [bot(position.view(0), [], Random(seed)) for seed in SEEDS]


def plays(bot, position):
    return {(" ".join(each.get("cards", [])), each.get("claim")) for each in answers(bot, position)}


def following(hand, claim):
    return mentiroso(hand, "1b 2b", options={"jokers": True}, pile=(cards("7b"),), claim=claim, last_player=1)


@pytest.mark.parametrize(
    ("hand", "table", "card", "capture"),
    [
        ("10c 5c", "7o 12b 7e", "10c", ["7o"]),
        ("5c 11c", "4b 6b", "5c", ["4b", "6b"]),
        ("7o 1o 4c", "", "4c", []),
        ("7o 5c", "12b 12e 12o", "5c", ["12o"]),
    ],
)
def test_casual_escoba_takes_the_most_and_leaves_the_least(hand, table, card, capture):
    chosen = answers(bot_for("escoba", "casual"), escoba(hand, "1b", table=table))
    assert all((each["card"], each["capture"]) == (card, capture) for each in chosen)


@pytest.mark.parametrize(
    ("seats", "teams", "is_hasty"), [(2, False, False), (4, True, False), (3, False, True), (4, False, True)]
)
def test_casual_escoba_lets_captures_go_only_among_several_rivals(seats, teams, is_hasty):
    position = escoba("5c 1c 2c", *["1b", "2b", "3b"][: seats - 1], table="4b 6b", options={"teams": teams})
    missed = sum(not each["capture"] for each in answers(bot_for("escoba", "casual"), position))
    assert 0 < missed < len(SEEDS) / 5 if is_hasty else missed == 0
    assert all(each["capture"] for each in answers(automatic_player("escoba"), position))


@pytest.mark.parametrize("level", LEVELS)
def test_bots_cope_with_the_largest_position(level):
    evens = " ".join(f"{rank}{suit}" for rank in (2, 4, 6, 10, 12) for suit in "oceb")
    view = escoba("1o 1c 1e", "3o", table=evens).view(0)
    assert bot_for("escoba", level)(view, [], Random(0)) in view["legal"]


def test_the_automatic_player_leads_true_cards_of_a_random_rank():
    position = mentiroso("3o 3c 3e 3b 5o j1", "1b", options={"jokers": True})
    assert plays(automatic_player("mentiroso"), position) == {("3o 3c 3e", 3), ("5o j1", 5)}


def test_with_only_jokers_it_leads_any_rank():
    led = plays(automatic_player("mentiroso"), mentiroso("j1 j2", "1b", options={"jokers": True}))
    assert led == {("j1 j2", rank) for rank in (1, 2, 3, 4, 5, 6, 7, 10, 11, 12)}


def test_it_follows_with_true_cards_or_else_challenges():
    automatic = automatic_player("mentiroso")
    assert plays(automatic, following("3o 5o j1", 3)) == {("3o j1", 3)}
    assert all(each == {"type": "challenge"} for each in answers(automatic, following("3o 5o", 4)))


def test_it_discards_every_quartet():
    position = mentiroso("3o 3c 3e 3b 5o 5c 5e 5b 1o", "1b", discarding=True)
    assert move(position, answers(automatic_player("mentiroso"), position)[0]).position.hands[0] == ("1o",)


def test_casual_mentiroso_bluffs_now_and_then_but_never_with_its_last_cards():
    casual = bot_for("mentiroso", "casual")
    bluffs = sum(each["type"] == "play" for each in answers(casual, following("3o 5o", 4)))
    assert 0.1 < bluffs / len(SEEDS) < 0.3
    assert plays(casual, following("3o 5o", 3)) == {("3o", 3)}


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_automatic_players_left_alone_do_not_loop(seats):
    bots = [NamedBot("automatic", automatic_player("mentiroso"))] * seats
    options = MENTIROSO.options({"seats": seats})
    assert all(len(play_match(MENTIROSO, options, bots, Random(seed)).moves) < 300 for seed in range(20))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_casual_beats_random(game):
    bots = [NamedBot(level, bot_for(game.name, level)) for level in ("random", "casual")]
    places = [play_match(game, game.options({}), bots, Random(seed)).result["places"] for seed in range(20)]
    assert places.count([2, 1]) >= 15


@pytest.mark.parametrize("game", [game for game in GAMES if "expert" in bots_of(game).can_hurry])
def test_an_expert_in_a_hurry_draws_less_luck_and_still_repeats_itself(game):
    class Counting(Random):
        draws = 0

        def getrandbits(self, bits):
            self.draws += 1
            return super().getrandbits(bits)

        def random(self):
            return self.getrandbits(53) / 2**53

    rules, shuffle = GAMES[game], Shuffle(bytes(32), ("", ""))
    step = rules.start(rules.options({}), shuffle)
    seat = step.position.turn
    view, log = step.position.view(seat), [event.seen_by(seat) for event in step.events]

    def thought(bot):
        move = bot(view, log, rng := Counting(15))
        step.position.play(rules.parse_move(move), shuffle)
        return rng.draws, move

    least, some, full = (thought(bot_for(game, "expert", effort=effort)) for effort in (0, 0.3, 1))
    assert least[0] < some[0] < full[0]
    assert some == thought(bot_for(game, "expert", effort=0.3))
    assert full == thought(bot_for(game, "expert"))
