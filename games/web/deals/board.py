"""A day's results, by the lead over the bot in points."""

from dataclasses import dataclass

from django.db.models import F, QuerySet

from games.web.deals.models import DailyDeal, DailyTry, Score

LEADERS = 50


@dataclass(frozen=True, slots=True)
class BoardRow:
    score: Score
    #: Both are None in the expert's row, which takes nobody's place.
    place: int | None = None
    played: DailyTry | None = None


def listed(deal: DailyDeal) -> QuerySet[DailyTry]:
    """Registered people, and no programs, who played the hand out within its day."""
    tries = DailyTry.objects.filter(deal=deal.day, points__isnull=False, late=False)
    return tries.filter(user__is_guest=False, user__is_bot=False, user__is_active=True)


def rows_of(deal: DailyDeal, own: DailyTry | None) -> list[BoardRow]:
    """The leaders, the expert and the viewer. Equal leads share a place."""
    rows: list[BoardRow] = []
    places: dict[int, int] = {}
    tries = listed(deal).select_related("user").order_by(F("conceded") - F("points"), "pk")
    leaders = list(tries[:LEADERS])
    for number, each in enumerate(leaders, start=1):
        assert each.score
        rows.append(BoardRow(each.score, places.setdefault(each.score.lead, number), each))
    if own and own.score and own not in leaders and tries.filter(pk=own.pk).exists():
        ahead = tries.filter(points__gt=F("conceded") + own.score.lead)
        rows.append(BoardRow(own.score, ahead.count() + 1, own))
    if deal.expert_score:
        rows.append(BoardRow(deal.expert_score))
    return sorted(rows, key=lambda row: -row.score.lead)
