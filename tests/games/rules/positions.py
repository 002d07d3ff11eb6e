"""Positions and records set up for a test. Cards are written in a string: "7o 12b"."""

import json
from dataclasses import replace
from random import Random

from games.bots.levels import bot_for
from games.bots.simulation import NamedBot, play_match
from games.rules.cards import in_order
from games.rules.catalog import GAMES
from games.rules.shuffle import Shuffle

ESCOBA, MENTIROSO = GAMES["escoba"], GAMES["mentiroso"]


def cards(text):
    return tuple(text.split())


def shuffle_for(seats, number=0):
    return Shuffle(number.to_bytes(32, "big"), ("",) * seats)


def _set_up(game, hands, options, fields):
    start = game.start(game.options({"seats": len(hands), **(options or {})}), shuffle_for(len(hands)))
    held = tuple(in_order(cards(hand)) for hand in hands)
    return replace(start.position, **{"hands": held, "turn": 0, "dealer": len(hands) - 1, **fields})


def escoba(*hands, table="", stock="", piles=None, options=None, **fields):
    """Seat 0 is to move."""
    position = _set_up(ESCOBA, hands, options, {"table": cards(table), "stock": cards(stock)})
    sides = len(position.scores)
    fresh = {"piles": tuple(map(cards, piles or [""] * sides)), "escobas": (0,) * sides, "last_taker": None}
    return replace(position, **fresh | fields)


def mentiroso(*hands, options=None, **fields):
    """Seat 0 is to lead."""
    return _set_up(MENTIROSO, hands, options, fields)


def move(position, raw):
    game = GAMES[position.view(None)["game"]]
    return position.play(game.parse_move(raw), shuffle_for(len(position.hands)))


def seen(step, seat=None):
    return [event.seen_by(seat) for event in step.events]


def simulated(game, options=None, seed=0):
    options = game.options(options)
    bots = [NamedBot("casual", bot_for(game.name, "casual"))] * options["seats"]
    return play_match(game, options, bots, Random(seed))


def through_json(value):
    return json.loads(json.dumps(value))
