"""What shared deals do when a match ends or is shown, and when an account is exported or deleted."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import F
from django.dispatch import receiver
from django.utils.translation import gettext

from accounts.models import User
from accounts.personal_data import deleting_account, exported
from games.matches.models import Match
from games.matches.output import context
from games.matches.signals import match_ended
from games.web.deals import daily
from games.web.deals.models import DailyTry


@receiver(match_ended)
def score_daily_try(match: Match, **_: object) -> None:
    if match.secret_until:
        daily.store_score(match)


@context.source
def daily_deal_of(match: Match) -> context.MatchContext | None:
    played = (
        DailyTry.objects.select_related("deal").filter(match=match).first() if match.secret_until else None
    )
    if played is None:
        return None
    return context.MatchContext(
        name=gettext("Daily deal"),
        stage="",
        url=played.deal.get_absolute_url(),
        way_back=gettext("See the day's results"),
    )


@exported("daily_deals")
def daily_tries(user: User) -> Iterable[Mapping[str, Any]]:
    tries = DailyTry.objects.filter(user=user).order_by("deal")
    return tries.values("match", "points", "conceded", "late", day=F("deal"))


@receiver(deleting_account)
def forget_daily_tries(user: User, **_: object) -> None:
    DailyTry.objects.filter(user=user).delete()
