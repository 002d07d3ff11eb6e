"""Between the pure values and the columns that store them."""

from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter
from typing import Any

from games.ratings.maths import Player, Side
from games.ratings.models import RatingChange
from games.ratings.policy import RatingState, Verdict

Columns = dict[str, Any]


def sides_of(changes: Iterable[RatingChange]) -> list[Side]:
    ordered = sorted(changes, key=attrgetter("side", "seat"))
    return [
        Side(
            place=place,
            players=tuple(Player(seat=c.seat, user_id=c.user_id, bot=c.bot, left=c.left) for c in members),
        )
        for (_, place), members in groupby(ordered, attrgetter("side", "place"))
    ]


def change_columns(player: Player, verdict: Verdict) -> Columns:
    before, after = verdict.before.skill, verdict.after.skill
    return {
        "mu_before": before.mu,
        "sigma_before": before.sigma,
        "mu_after": after.mu,
        "sigma_after": after.sigma,
        "shown_before": before.shown,
        "shown_after": after.shown,
        "weight": verdict.weight,
        "provisional": verdict.after.provisional and not player.bot,
        "reasons": verdict.reasons,
    }


def rating_columns(standing: RatingState) -> Columns:
    return {
        "mu": standing.skill.mu,
        "sigma": standing.skill.sigma,
        "matches": standing.matches,
        "against_people": standing.against_people,
    }
