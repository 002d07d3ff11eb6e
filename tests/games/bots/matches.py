"""Matches for a coach to judge, with no database."""

from random import Random

from games.bots.levels import bot_for
from games.bots.review import PlayedMatch
from games.bots.simulation import NamedBot, play_match
from games.rules.catalog import GAMES
from games.rules.escoba.captures import PACK
from games.rules.record import PlayedMove
from games.rules.shuffle import Shuffle


def simulated(game, *, levels=None, seed=3, **options):
    options = GAMES[game].options({"seats": 2, "target": 1, **options})
    bots = [NamedBot(level, bot_for(game, level)) for level in levels or ["random"] * options["seats"]]
    match = play_match(GAMES[game], options, bots, Random(seed))
    return PlayedMatch(game, options, match.shuffle, match.moves)


class Stacked(Shuffle):
    """Deals the first hand from a given pack, with the last seat as dealer."""

    def __init__(self, cards):
        super().__init__(bytes(32), ("", ""))
        object.__setattr__(self, "cards", tuple(cards))

    def deck(self, pack, number):
        return self.cards

    def first_dealer(self):
        return 1


def stacked(game, first, second, table="", moves=()):
    """A match for two in which the seats are dealt these cards before any others."""
    top = [card for pair in zip(first.split(), second.split(), strict=True) for card in pair] + table.split()
    cards = top + [card for card in PACK if card not in top]
    moves = [PlayedMove(number % 2, move) for number, move in enumerate(moves)]
    return PlayedMatch(game, GAMES[game].options({"seats": 2}), Stacked(cards), moves)
