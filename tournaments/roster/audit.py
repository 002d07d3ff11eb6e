"""Checks that a season's table gives every place of its events to one person, once."""

from collections import Counter

from tournaments.models import Entrant, Member, Season, Tournament
from tournaments.roster.table import table_of


def problems() -> list[str]:
    return [
        f"Season {season.pk}: {problem}"
        for season in Season.objects.order_by("created_at")
        # Twice, since on a live site a change can fall between two of the reads.
        if problem_with(season) and (problem := problem_with(season))
    ]


def problem_with(season: Season) -> str | None:
    points = season.points
    if not (isinstance(points, list) and points and all(isinstance(each, int) for each in points)):
        return "its points by place are malformed"
    if (scale := [*points, season.points_for_the_rest]) != sorted(scale, reverse=True):
        return "a lower place is worth more than a higher one"
    ended = season.shown_events().filter(status=Tournament.Status.FINISHED)
    came = Member.objects.filter(
        tournament__in=ended, bot="", entrant__places__absent=False, entrant__places__place__isnull=False
    ).exclude(entrant__status=Entrant.Status.DISQUALIFIED)
    rows = came.distinct().values_list("pk", "tournament", "entrant__final_place")
    earned = Counter((event, place) for _member, event, place in rows)
    given = Counter(result for row in table_of(season).rows for result in row.places.items())
    return None if given == earned else "its table does not hold the places of those who played in its events"
