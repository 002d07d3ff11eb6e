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
from games.matches.output.describe import game_title
from games.matches.signals import match_ended
from games.web.deals import daily, friends
from games.web.deals.models import DailyTry, SentDeal, SentTry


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


@receiver(match_ended)
def tell_of_friends_try(match: Match, **_: object) -> None:
    if match.shared_deal and not match.secret_until:
        friends.tell_the_sender(match)


@context.source
def sent_deal_of(match: Match) -> context.MatchContext | None:
    deal = SentDeal.objects.filter(tries__match=match).first() if match.shared_deal else None
    if deal is None:
        return None
    return context.MatchContext(
        name=game_title(match.game),
        stage="",
        url=deal.get_absolute_url(),
        way_back=gettext("Compare results"),
    )


@exported("deals_sent")
def deals_sent(user: User) -> Iterable[Mapping[str, Any]]:
    return SentDeal.objects.filter(seat__user=user).order_by("seat").values("key", match=F("seat__match"))


@exported("deals_from_friends")
def deals_from_friends(user: User) -> Iterable[Mapping[str, Any]]:
    return SentTry.objects.filter(user=user).order_by("pk").values("deal", "match")


@receiver(deleting_account)
def forget_sent_deals(user: User, **_: object) -> None:
    SentTry.objects.filter(user=user).delete()
    SentDeal.objects.filter(seat__user=user).delete()
