"""The order in which a field is seeded."""

from collections.abc import Sequence
from random import Random
from statistics import fmean

from games.ratings.house import bot_skill
from games.ratings.maths import NEWCOMER
from games.ratings.models import Rating
from tournaments.models import Entrant, Member, Tournament


def in_seed_order(tournament: Tournament, field: Sequence[Entrant], rng: Random) -> list[Entrant]:
    """Equal ratings, and those whom the organiser gave no number, keep the order of `field`."""
    if tournament.seeding == Tournament.Seeding.LOT:
        return rng.sample(field, len(field))
    if tournament.seeding == Tournament.Seeding.HAND:
        return sorted(field, key=lambda entrant: (entrant.seed is None, entrant.seed))
    strengths = _strengths(tournament)
    # Where nobody has a rating, as in a list from a bar, the list's own seeds decide.
    return sorted(
        field, key=lambda each: (-strengths.get(each.pk, NEWCOMER.mu), each.seed is None, each.seed)
    )


def _strengths(tournament: Tournament) -> dict[int, float]:
    """Each entrant's mean rating, on the ladder that the tournament's matches belong to."""
    ladder = tournament.rules.ladder(tournament.options)
    ratings = Rating.objects.filter(ladder=ladder, user__entries__tournament=tournament)
    rated = dict(ratings.values_list("user_id", "mu"))

    def rating(member: Member) -> float:
        if member.bot:
            return bot_skill(ladder, member.bot).mu
        return rated.get(member.user_id or 0, NEWCOMER.mu)

    entrants = tournament.entrants.prefetch_related("members")
    return {each.pk: fmean(map(rating, each.members.all())) for each in entrants if each.members.all()}
