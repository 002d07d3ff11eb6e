"""Where a rating changes: stores a result, and the ratings that `policy` and `maths` give for it."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.ratings.house import bot_skill
from games.ratings.maths import Player, Side
from games.ratings.models import Ladder, Rating, RatingChange, Result
from games.ratings.policy import (
    HASTY_WITHIN,
    MEETINGS_REMEMBERED,
    YOUNG_FOR,
    Account,
    RatingState,
    Verdict,
    judge,
)

__all__ = ["Player", "Side"]  # what a caller of `rate` needs

Columns = dict[str, Any]


@transaction.atomic
def rate(
    *,
    key: str,
    ladder: str,
    sides: Sequence[Side],
    at: datetime | None = None,
    slow_since: datetime | None = None,
) -> None:
    """Rate a finished match, inside the transaction that finishes it. A repeated key does nothing.

    `slow_since` is when it was dealt, if it was a slow one.
    """
    Ladder.lock(ladder)
    if Result.objects.filter(key=key).exists():
        return
    at = at or timezone.now()
    players = [player for side in sides for player in side.players]
    users = {player.seat: player.user_id for player in players if player.user_id is not None}
    known = {r.user_id: r.standing for r in Rating.objects.filter(ladder=ladder, user__in=users.values())}
    before = {seat: known.get(user_id, RatingState()) for seat, user_id in users.items()}
    before |= {player.seat: RatingState(bot_skill(ladder, player.bot)) for player in players if player.bot}
    meetings = _recent_meetings(ladder, users.values(), at)
    hasty = slow_since is not None and at - slow_since < YOUNG_FOR and _left_again(players, at)
    verdicts = judge(sides, before, lambda user, rival: meetings[user, rival], hasty=hasty)

    result = Result.objects.create(key=key, ladder=ladder, hasty=hasty, created_at=at)
    RatingChange.objects.bulk_create(
        RatingChange(
            result=result,
            seat=player.seat,
            side=number,
            place=side.place,
            user_id=player.user_id,
            bot=player.bot,
            left=player.left,
            **change_columns(player, verdicts[player.seat]),
        )
        for number, side in enumerate(sides)
        for player in side.players
    )
    store_standings(ladder, {user_id: verdicts[seat].after for seat, user_id in users.items()})


def store_standings(ladder: str, standings: Mapping[int, RatingState]) -> None:
    """Write users' ratings on a ladder that the caller has locked."""
    Rating.objects.bulk_create(
        [Rating(user_id=user, ladder=ladder, **rating_columns(each)) for user, each in standings.items()],
        update_conflicts=True,
        unique_fields=["user", "ladder"],
        update_fields=list(rating_columns(RatingState())),
    )


def _recent_meetings(
    ladder: str, user_ids: Collection[int], at: datetime
) -> Counter[tuple[Account, Account]]:
    seats = RatingChange.objects.filter(
        user__in=user_ids,
        result__ladder=ladder,
        result__void=False,
        result__created_at__gt=at - MEETINGS_REMEMBERED,
    )
    pairs = seats.annotate(
        rival=F("result__changes__user"), level=F("result__changes__bot"), theirs=F("result__changes__side")
    ).values_list("result", "user", "side", "rival", "level", "theirs")
    # A set, since three bots of one level at a table are one meeting.
    met = {(result, user, rival or bot) for result, user, side, rival, bot, theirs in pairs if side != theirs}
    return Counter((user, rival) for _, user, rival in met)


def _left_again(players: Sequence[Player], at: datetime) -> bool:
    """Whether whoever left this match has just left another with the same people, on any ladder."""
    return RatingChange.objects.filter(
        user__in=[player.user_id for player in players if player.left],
        left=True,
        result__void=False,
        result__created_at__gt=at - HASTY_WITHIN,
        result__changes__user__in=[player.user_id for player in players if not player.left],
    ).exists()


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
