"""What the totals do when a match ends or is voided, and when an account is exported or deleted."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.personal_data import deleting_account, exported
from games.matches.models import Match
from games.matches.signals import match_ended
from games.ratings.rebuild import results_voided
from games.web.profiles.counting import count_later
from games.web.profiles.models import Appearance, Rivalry, Totals

KEYS_A_QUERY = 500


@receiver(match_ended)
def count_finished_match(match: Match, **_: object) -> None:
    if match.status == Match.Status.FINISHED:
        count_later([match.pk])


@receiver(results_voided)
def count_again(keys: Sequence[str], **_: object) -> None:
    for start in range(0, len(keys), KEYS_A_QUERY):
        matches = Match.objects.filter(pk__in=keys[start : start + KEYS_A_QUERY])
        count_later(matches.values_list("pk", flat=True))


@receiver(deleting_account)
def forget_totals(user: User, **_: object) -> None:
    for model in (Appearance, Rivalry, Totals):
        model.objects.filter(user=user).delete()


@exported("statistics")
def statistics(user: User) -> Iterable[Mapping[str, Any]]:
    totals = Totals.objects.filter(user=user).order_by("pk")
    return totals.values("ladder", "ranked", "private", "wins", "losses", "counts")


@exported("head_to_head")
def head_to_head(user: User) -> Iterable[Mapping[str, Any]]:
    rivalries = Rivalry.objects.filter(user=user, with_private=True, matches__gt=0).select_related("rival")
    for each in rivalries.order_by("pk").iterator():
        yield {"player": str(each.rival), "wins": each.wins, "losses": each.losses, "ties": each.ties}
