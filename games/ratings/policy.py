"""How much a result counts for each player, and the reasons that they are given. Pure."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from statistics import fmean

from common.types import Json
from games.ratings.maths import NEWCOMER, Player, Side, Skill, chance, skills_after

MATCHES_TO_ESTABLISH = 10
MATCHES_AGAINST_PEOPLE = 5

MEETINGS_IN_FULL = 4
MEETINGS_REMEMBERED = timedelta(days=7)

# Whoever leaves a live match waits up to an hour for the next, but slow ones can all be resigned at once.
# So within an hour, only the first counts for the same rival. An older match is exempt: in its time, live
# play could have brought as many results as one may have slow matches.
HASTY_WITHIN = timedelta(hours=1)
YOUNG_FOR = timedelta(days=2)

# A bot never learns, so a trick that beats it would otherwise be worth any rating at all.
MAX_ABOVE_BOTS = 200

#: A user's id, or a bot's level.
Account = int | str


@dataclass(frozen=True, slots=True)
class RatingState:
    skill: Skill = NEWCOMER
    matches: int = 0
    against_people: int = 0

    @property
    def provisional(self) -> bool:
        return self.matches < MATCHES_TO_ESTABLISH or self.against_people < MATCHES_AGAINST_PEOPLE


@dataclass(frozen=True, slots=True)
class Verdict:
    """What a result does to one seat."""

    before: RatingState
    after: RatingState
    weight: float
    reasons: list[Json]


def account_of(player: Player) -> Account:
    return player.bot if player.user_id is None else player.user_id


def opponents(side: Side, sides: Sequence[Side]) -> list[Player]:
    return [player for other in sides if other is not side for player in other.players]


def weight_after(meetings: int) -> float:
    """The square keeps the sum finite: no run of meetings is worth eight matches."""
    return min(1.0, (MEETINGS_IN_FULL / (meetings + 1)) ** 2)


def judge(
    sides: Sequence[Side],
    before: Mapping[int, RatingState],
    meetings: Callable[[Account, Account], int],
    *,
    hasty: bool = False,
) -> dict[int, Verdict]:
    """The verdict for each seat. `meetings` says how often a user has lately had someone as an opponent."""
    skills = {seat: standing.skill for seat, standing in before.items()}
    in_full = skills_after(sides, skills)
    verdicts = {}
    for side in sides:
        rivals = opponents(side, sides)
        only_bots = all(rival.bot for rival in rivals)
        for player in side.players:
            old = before[player.seat]
            if player.bot:
                verdicts[player.seat] = Verdict(old, old, 0, [{"code": "fixed"}])
                continue
            if hasty and not player.left:
                verdicts[player.seat] = Verdict(old, old, 0, [{"code": "hasty"}])
                continue
            reasons: list[Json]
            if player.left:
                # In full, or leaving would be cheap against a familiar opponent.
                weight, reasons = 1.0, [{"code": "left"}]
            else:
                weight = fmean(weight_after(meetings(account_of(player), account_of(r))) for r in rivals)
                reasons = _how_it_went(side, sides, skills, weight)
            skill = old.skill.towards(in_full[player.seat], weight)
            ceiling = max(skills[rival.seat].shown for rival in rivals) + MAX_ABOVE_BOTS
            if only_bots and skill.mu > (most := max(ceiling, old.skill.mu)):
                skill = Skill(most, skill.sigma)
                reasons.append({"code": "bot_ceiling", "ceiling": ceiling})
            new = RatingState(skill, old.matches + 1, old.against_people + (not only_bots))
            verdicts[player.seat] = Verdict(old, new, weight, reasons + _progress(old, new))
    return verdicts


def annul(before: Mapping[int, RatingState]) -> dict[int, Verdict]:
    return {seat: Verdict(old, old, 0, [{"code": "void"}]) for seat, old in before.items()}


def _how_it_went(side: Side, sides: Sequence[Side], skills: Mapping[int, Skill], weight: float) -> list[Json]:
    others = [other for other in sides if other is not side]
    chances = [chance(side, other, skills) for other in others]
    reasons: list[Json]
    if len(others) == 1:
        code = "drew" if side.place == others[0].place else "won" if side.place == 1 else "lost"
        reasons = [{"code": code, "chance": min(max(round(100 * chances[0]), 1), 99)}]
    else:
        expected = round(len(sides) - sum(chances), 1)
        reasons = [{"code": "placed", "place": side.place, "of": len(sides), "expected": expected}]
    if any(other.place == side.place for other in others):
        if side.place == 1:
            reasons.append({"code": "shared_first"})
        elif len(others) > 1:
            reasons.append({"code": "shared_place"})
    if weight < 1:
        reasons.append({"code": "repeated", "percent": min(max(round(100 * weight), 1), 99)})
    return reasons


def _progress(old: RatingState, new: RatingState) -> list[Json]:
    if not new.provisional:
        return [{"code": "established"}] if old.provisional else []
    people = max(MATCHES_AGAINST_PEOPLE - new.against_people, 0)
    matches = max(MATCHES_TO_ESTABLISH - new.matches, people)
    return [{"code": "provisional", "matches": matches, "people": people}]
