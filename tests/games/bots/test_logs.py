"""What a bot is told of the match's earlier hands, in the arena and on the site."""

from itertools import pairwise
from random import Random

import pytest

from games.bots.levels import bot_for
from games.bots.mentiroso.recall import recall
from games.bots.simulation import NamedBot, play_match
from games.matches.output.log import replay
from games.matches.play import bots
from games.rules.catalog import GAMES
from games.rules.record import Replay
from tests.tables import fresh, make_move, play_turn, start_match


def watched_match(game_name, target):
    """The match, and the view and log behind each of its moves."""
    game, asked = GAMES[game_name], []

    def choose(view, log, rng):
        asked.append((view, log))
        return bot_for(game_name, "casual")(view, log, rng)

    options = game.options({"seats": 3, "target": target})
    match = play_match(game, options, [NamedBot("watched", choose)] * 3, Random(1))
    assert match.hands >= 3
    return match, asked


def in_one_line(log):
    first = dict(log[0])
    return [*(event for hand in first.pop("earlier", []) for event in hand), first, *log[1:]]


def test_the_arena_gives_a_mentiroso_bot_all_that_its_seat_saw_and_no_more():
    match, asked = watched_match("mentiroso", 3)
    steps = Replay(match.game, match.options, match.shuffle).steps(match.moves)
    seen = [[], [], []]
    for (view, log), (step, _auto) in zip(asked, steps, strict=False):
        for seat, events in enumerate(seen):
            events += [event.seen_by(seat) for event in step.events]
        assert in_one_line(log) == seen[view["seat"]]
        assert ("earlier" in log[0]) == (view["hand_number"] > 1)
        earlier = log[0].get("earlier", [])
        assert [hand[0]["number"] for hand in earlier] == list(range(1, view["hand_number"]))

    plays = [event for hand in earlier for event in hand if event["type"] == "play"]
    assert {event["seat"] for event in plays} == {0, 1, 2}
    assert {event["seat"] for event in plays if event.get("cards")} == {view["seat"]}


def test_an_escoba_bot_gets_this_hand_alone():
    _, asked = watched_match("escoba", 15)
    assert all(log[0]["number"] == view["hand_number"] and "earlier" not in log[0] for view, log in asked)


def test_the_memory_of_each_rivals_habits_grows_from_hand_to_hand():
    _, asked = watched_match("mentiroso", 3)
    first_turns = {view["hand_number"]: (view, log) for view, log in reversed(asked) if view["seat"] == 0}
    seats = asked[0][0]["options"]["seats"]
    known = [recall(*first_turns[hand]).occasions[1:seats].sum(axis=1) for hand in sorted(first_turns)]
    assert len(known) >= 3
    assert all((later > sooner).all() for sooner, later in pairwise(known))


@pytest.mark.parametrize(("game", "target", "hands"), [("mentiroso", 3, [1, 2]), ("escoba", 21, [2])])
def test_the_site_gives_turns_and_hints_what_their_seat_saw(db, make_user, monkeypatch, game, target, hands):
    ana, rng, asked = make_user(), Random(1), {}
    match = start_match([ana], game, bots=["expert"], options={"target": target}, seed="1" * 64)

    def think(bot, view, log, luck, *, seconds):
        asked[view["hand_number"], view["seat"]] = log
        return bot_for(game, "casual")(view, log, rng)

    for pool in (bots.for_turns, bots.for_hints):
        monkeypatch.setattr(pool, "think", think)
    while not asked.keys() >= {(2, 0), (2, 1)}:
        before = match
        if match.seat_to_move.bot:
            match = play_turn(match)
        else:
            make_move(match_id=match.id, user_id=ana.pk, **bots.hint(match_id=match.id, user_id=ana.pk))
            match = fresh(match)
        assert match.version > before.version

    events = [event for step, _auto in replay(match) for event in step.events]
    first = [at for at, event in enumerate(events) if event.public["type"] == "hand"][hands[0] - 1]
    for seat in (0, 1):
        assert "earlier" not in asked[1, seat][0]
        log = asked[2, seat]
        assert [hand[0]["number"] for hand in (*log[0].get("earlier", []), log)] == hands
        given = in_one_line(log)
        assert given == [event.seen_by(seat) for event in events[first : first + len(given)]]
