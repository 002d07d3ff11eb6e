"""How one result moves its players' ratings. Pure: the same input always gives the same numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import exp, sqrt
from typing import Any

from openskill.models import BradleyTerryFull


@dataclass(frozen=True, slots=True, kw_only=True)
class Player:
    seat: int
    user_id: int | None
    bot: str = ""
    left: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Side:
    players: tuple[Player, ...]
    place: int


@dataclass(frozen=True, slots=True)
class Skill:
    """An estimate of strength, and how unsure it is."""

    mu: float
    sigma: float

    @property
    def shown(self) -> int:
        return round(self.mu)

    def towards(self, other: "Skill", share: float) -> "Skill":
        return Skill(self.mu + share * (other.mu - self.mu), self.sigma + share * (other.sigma - self.sigma))


NEWCOMER = Skill(1500, 120)

# Bradley-Terry compares every two sides, so a better place always earns more; Plackett-Luce pays
# fourth as much as two tied seconds. This beta gives Elo's scale, where 400 points are odds of ten
# to one. A gamma of 1 lets uncertainty fall as in Glicko, and tau keeps a rating from freezing.
# benchmarks/ratings.py compares the alternatives.
MODEL = BradleyTerryFull(mu=NEWCOMER.mu, sigma=NEWCOMER.sigma, beta=123, tau=4, gamma=lambda *_: 1.0)


def skills_after(sides: Sequence[Side], before: Mapping[int, Skill], model: Any = MODEL) -> dict[int, Skill]:
    """Each seat's skill after a result that counts in full. `model` is any of openskill's."""
    places = [side.place for side in sides]
    earned = _rated(sides, before, places, model)
    after = {}
    for index, side in enumerate(sides):
        for player in side.players:
            old, new = before[player.seat], earned[player.seat]
            if player.bot:
                new = old
            elif player.left:
                # Beaten by every other side, even by other leavers and even if a partner went on to win.
                last = [*places[:index], max(places) + 1, *places[index + 1 :]]
                new = _rated(sides, before, last, model)[player.seat]
            elif side.place == 1:
                # Sharing first place with someone weaker is still a win.
                new = Skill(max(new.mu, old.mu), new.sigma)
            after[player.seat] = new
    return after


def chance(side: Side, rival: Side, skills: Mapping[int, Skill]) -> float:
    """How likely the model takes `side` to be to finish ahead of `rival`."""
    ours, theirs = ([skills[player.seat] for player in each.players] for each in (side, rival))
    lead = sum(skill.mu for skill in ours) - sum(skill.mu for skill in theirs)
    # The curve that Bradley-Terry rates by. openskill's own predict_win uses a steeper one.
    spread = sqrt(sum(skill.sigma**2 for skill in ours + theirs) + 2 * MODEL.beta**2)
    return 1 / (1 + exp(-lead / spread))


def _rated(
    sides: Sequence[Side], before: Mapping[int, Skill], places: Sequence[int], model: Any
) -> dict[int, Skill]:
    teams = [
        [model.rating(before[player.seat].mu, before[player.seat].sigma) for player in side.players]
        for side in sides
    ]
    rated = model.rate(teams, ranks=[float(place) for place in places])
    return {
        player.seat: Skill(rating.mu, rating.sigma)
        for side, team in zip(sides, rated, strict=True)
        for player, rating in zip(side.players, team, strict=True)
    }
