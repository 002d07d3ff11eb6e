"""The position before a mistake of a reviewed match, and the verdict on another try at it."""

import logging
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext as _

from common.process_pool import ThoughtFailed
from common.refusals import Refusal
from common.types import Json
from games.bots.levels import levels_of, usual_level
from games.bots.review import Decision, coach_of, is_sound
from games.matches.models import Match
from games.matches.output.log import played_moves
from games.matches.play.bots import SECONDS_TO_THINK, for_hints
from games.web.practice.playing import THOUGHTS
from games.web.practice.sandbox import Sandbox

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class SecondTry:
    match: Match
    #: What the match's review said of the mistake.
    remark: Json

    @cached_property
    def sandbox(self) -> Sandbox:
        match = self.match
        level = "strong" if "strong" in levels_of(match.game) else usual_level(match.game)
        seat = self.remark["seat"]
        return Sandbox.at(match.rules, match.options, match.shuffle, self._moves[:-1], seat=seat, level=level)

    @property
    def played(self) -> Json:
        return self._moves[-1]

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
        THOUGHTS.spend(network)
        decision = replace(self._decision, move=tried)
        try:
            return for_hints.think(is_sound, self.match.game, decision, seconds=SECONDS_TO_THINK)
        except ThoughtFailed:
            logger.exception("No verdict on a second try in match %s", self.match.pk)
            raise Refusal("busy", _("The bot can't think just now. Try again in a moment.")) from None

    @cached_property
    def _moves(self) -> list[Json]:
        return [each.move for each in played_moves(self.match)[: self.remark["move"]]]

    @property
    def _decision(self) -> Decision:
        return Decision(self.remark["move"], self.sandbox.view, self.sandbox.log, self.played, auto=False)
