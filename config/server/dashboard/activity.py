"""Players and matches over time, as bar charts.

Each bar is one count along an index. Grouping by date would have SQLite call Python for every match.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import pairwise

from django.core.cache import cache
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from games.matches.models import Match, Seat

DAYS, MONTHS = 30, 12
#: A period that has passed changes only when one of its slow matches is dealt or called off.
SECONDS_TO_KEEP_THE_PAST = 3600
#: In the units of the drawing, which is stretched to fit.
HEIGHT, BAR_PITCH = 100, 10

Period = tuple[datetime, datetime]


def _played(period: Period) -> QuerySet[Match]:
    dealt = (Match.Status.PLAYING, Match.Status.FINISHED)
    return Match.objects.filter(status__in=dealt, created_at__gte=period[0], created_at__lt=period[1])


def _matches(period: Period) -> int:
    return _played(period).count()


def _players(period: Period) -> int:
    seats = Seat.objects.filter(match__in=_played(period))
    return len({*seats.order_by().values_list("user", flat=True).distinct()} - {None})


def _accounts(period: Period) -> int:
    return User.objects.filter(is_guest=False, date_joined__gte=period[0], date_joined__lt=period[1]).count()


@dataclass(frozen=True, slots=True)
class Measure:
    title: StrOrPromise
    count: Callable[[Period], int]
    #: Whoever may view or change this model sees the chart.
    model: tuple[str, str]

    def is_shown_to(self, user: User) -> bool:
        app, name = self.model
        return any(user.has_perm(f"{app}.{verb}_{name}") for verb in ("view", "change"))

    def over(self, periods: list[Period]) -> list[int]:
        *past, present = periods
        key = f"dashboard:{self.count.__name__}:{past[0][0].date()}:{present[0].date()}"
        counts = cache.get_or_set(key, lambda: [*map(self.count, past)], SECONDS_TO_KEEP_THE_PAST)
        return [*(counts or ()), self.count(present)]


MEASURES = [
    Measure(_("Matches played"), _matches, ("matches", "match")),
    Measure(_("People who played"), _players, ("accounts", "user")),
    Measure(_("New accounts"), _accounts, ("accounts", "user")),
]


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    count: int
    x: int
    height: int

    @property
    def y(self) -> int:
        return HEIGHT - self.height


@dataclass(frozen=True, slots=True)
class Chart:
    title: StrOrPromise
    bars: list[Bar]

    @property
    def peak(self) -> int:
        return max(bar.count for bar in self.bars)

    @property
    def latest(self) -> Bar:
        return self.bars[-1]

    @property
    def view_box(self) -> str:
        return f"0 0 {BAR_PITCH * len(self.bars)} {HEIGHT}"


def charts(user: User, *, today: date, by_month: bool) -> list[Chart]:
    """Those that the user may see. Days are the site's own, whatever the reader's time zone."""
    days = _first_days_of_months(today) if by_month else [today + timedelta(n) for n in range(1 - DAYS, 2)]
    labels = [date_format(day, "M Y" if by_month else "j M") for day in days[:-1]]
    periods = list(pairwise(datetime.combine(day, time(), timezone.get_default_timezone()) for day in days))
    return [
        Chart(measure.title, _bars(labels, measure.over(periods)))
        for measure in MEASURES
        if measure.is_shown_to(user)
    ]


def _first_days_of_months(today: date) -> list[date]:
    """Up to that of next month, where the last period ends."""
    months = (divmod(12 * today.year + today.month + n, 12) for n in range(-MONTHS, 1))
    return [date(year, month + 1, 1) for year, month in months]


def _bars(labels: list[str], counts: list[int]) -> list[Bar]:
    peak = max(*counts, 1)
    return [
        # However small beside the peak, something must look different from nothing.
        Bar(label, count, x=BAR_PITCH * place + 1, height=count and max(2, HEIGHT * count // peak))
        for place, (label, count) in enumerate(zip(labels, counts, strict=True))
    ]
