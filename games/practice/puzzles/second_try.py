"""The position before a mistake of a reviewed match, and the verdict on another try at it."""

from dataclasses import dataclass, replace
from functools import cached_property

from common.types import Json
from games.bots.levels import levels_of, usual_level
from games.bots.review import Decision, PlayedMatch, coach_of, is_sound
from games.matches.models import Match
from games.matches.output.log import played_moves
from games.practice.playing import thought
from games.practice.sandbox import Sandbox
from games.rules.record import PlayedMove


@dataclass(frozen=True)
class SecondTry:
    match: Match
    #: What the match's review said of the mistake.
    remark: Json

    @property
    def seat(self) -> int:
        seat: int = self.remark["seat"]
        return seat

    @property
    def level(self) -> str:
        """That of the bots to play on against."""
        return "strong" if "strong" in levels_of(self.match.game) else usual_level(self.match.game)

    @property
    def so_far(self) -> PlayedMatch:
        match = self.match
        return PlayedMatch(match.game, match.options, match.shuffle, self._moves[:-1])

    @cached_property
    def sandbox(self) -> Sandbox:
        match, moves = self.match, [each.move for each in self._moves[:-1]]
        return Sandbox.at(match.rules, match.options, match.shuffle, moves, seat=self.seat, level=self.level)

    @property
    def played(self) -> Json:
        return self._moves[-1].move

    @cached_property
    def better(self) -> Json:
        coach = coach_of(self.match.game)
        assert coach
        return self.match.rules.parse_move(coach.better(self._decision, self.remark))

    def is_right(self, move: object, *, network: str) -> bool:
        """Whether the review would have let this move pass. Raises a Refusal for one that is not legal."""
        self.sandbox.after(move)
        tried = self.match.rules.parse_move(move)
        if tried in (self.better, self.played):
            return tried == self.better
        return thought(network, is_sound, self.match.game, replace(self._decision, move=tried))

    @cached_property
    def _moves(self) -> list[PlayedMove]:
        return played_moves(self.match)[: self.remark["move"]]

    @property
    def _decision(self) -> Decision:
        return Decision(self.remark["move"], self.sandbox.view, self.sandbox.log, self.played, auto=False)
