"""Storing a result and the ratings that follow from it."""

from collections.abc import Sequence

from django.db import transaction

from games.ratings.maths import NEWCOMER, Player, Side, Skill, skills_after
from games.ratings.models import Rating, RatingChange, Result

__all__ = ["Player", "Side", "rate"]

# Each result keeps the bot's rating that it used, so changing this never alters the past.
BOT_SKILL = Skill(NEWCOMER.mu, 50)


@transaction.atomic
def rate(*, key: str, ladder: str, sides: Sequence[Side]) -> None:
    """Rate a finished match, inside the transaction that finishes it. A repeated key does nothing."""
    players = [player for side in sides for player in side.players]
    users = {player.seat: player.user_id for player in players if player.user_id is not None}
    locked = _lock_ratings(ladder, sorted(users.values()))
    ratings = {seat: locked[user_id] for seat, user_id in users.items()}
    # Only now, under the locks, so that the ids give the order in which each player was rated.
    result, is_new = Result.objects.get_or_create(key=key, defaults={"ladder": ladder})
    if not is_new:
        return

    before = {player.seat: BOT_SKILL if player.bot else ratings[player.seat].skill for player in players}
    after = skills_after(sides, before, result.weight)
    RatingChange.objects.bulk_create(
        RatingChange(
            result=result,
            seat=player.seat,
            side=number,
            place=side.place,
            user_id=player.user_id,
            bot=player.bot,
            left=player.left,
            mu_before=before[player.seat].mu,
            sigma_before=before[player.seat].sigma,
            mu_after=after[player.seat].mu,
            sigma_after=after[player.seat].sigma,
            shown_before=before[player.seat].shown,
            shown_after=after[player.seat].shown,
        )
        for number, side in enumerate(sides)
        for player in side.players
    )
    for seat, rating in ratings.items():
        rating.mu, rating.sigma = after[seat].mu, after[seat].sigma
        rating.matches += 1
    Rating.objects.bulk_update(ratings.values(), ["mu", "sigma", "matches"])


def _lock_ratings(ladder: str, user_ids: Sequence[int]) -> dict[int, Rating]:
    """Everyone inserts in user order and then locks in id order, so no two matches can deadlock."""
    newcomers = [Rating(user_id=user_id, ladder=ladder) for user_id in user_ids]
    Rating.objects.bulk_create(newcomers, ignore_conflicts=True)
    rows = Rating.objects.select_for_update().filter(ladder=ladder, user_id__in=user_ids).order_by("id")
    return {rating.user_id: rating for rating in rows}
