"""A run of matches in which the bots change seats over the same deals, so that the cards favour nobody.

To set a house bot's rating, play one side of it against the level below on every other side, and round the
rating gap to ten. On a ladder with several sizes of table, take the mean of their gaps.

Intervals are Student's for points and Wilson's for shares, and take each deal as one observation.
"""

import time
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from random import Random

from common.types import Json
from common.worker_process import in_order
from games.bots.simulation import NamedBot, play_match
from games.bots.tally import Effort, Outcome, Tally
from games.rules.game import Game


@dataclass(frozen=True, slots=True)
class Arena:
    """`options` are complete, as `game.options` gives them. With several jobs, the bots must pickle."""

    game: Game
    options: Json
    bots: Sequence[NamedBot]
    seed: object

    @property
    def rotations(self) -> int:
        """How many different seatings come of moving everybody along: A,B,A,B has two."""
        names = [bot.name for bot in self.bots]
        return next(shift for shift in range(1, len(names) + 1) if names[shift:] + names[:shift] == names)

    def empty_tally(self) -> Tally:
        return Tally([tuple(self.bots[seat].name for seat in side) for side in self.game.sides(self.options)])

    def run(self, matches: int, *, jobs: int = 1) -> Tally:
        tally = self.empty_tally()
        with closing(self.outcomes(matches, jobs=jobs)) as outcomes:
            for outcome in outcomes:
                tally.add(outcome)
        return tally

    def outcomes(
        self, matches: int, *, jobs: int = 1, records: bool = False
    ) -> Generator[Outcome, None, None]:
        """In order, however many jobs play them. Closing the generator stops the jobs."""
        return in_order(partial(self.play, record=records), range(matches), jobs=min(jobs, matches))

    def play(self, index: int, *, record: bool = False) -> Outcome:
        """One match of the run, counted from 0. It depends on no other."""
        deal, shift = divmod(index, self.rotations)
        seats = len(self.bots)
        efforts = {bot.name: Effort() for bot in self.bots}
        timed = [_timed(bot, efforts[bot.name]) for bot in self.bots]
        seated = [timed[(seat - shift) % seats] for seat in range(seats)]
        match = play_match(self.game, self.options, seated, Random(f"{self.seed}|{deal + 1}"))
        sides = self.game.sides(self.options)
        side_of = {seat: number for number, side in enumerate(sides) for seat in side}
        moved_to = [side_of[(side[0] + shift) % seats] for side in sides]
        return Outcome(
            deal=deal,
            hands=match.hands,
            places=[match.result["places"][side] for side in moved_to],
            scores=[match.result["scores"][side] for side in moved_to],
            efforts=efforts,
            record=match.record() if record else None,
        )


def _timed(bot: NamedBot, effort: Effort) -> NamedBot:
    def choose(view: Json, log: list[Json], rng: Random) -> Json:
        started = time.process_time()
        move = bot.choose(view, log, rng)
        effort.add_move(time.process_time() - started)
        return move

    return NamedBot(bot.name, choose)
