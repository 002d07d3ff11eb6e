"""What the lobby does when a match ends, and when an account is exported or deleted."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.personal_data import deleting_account, exported
from common.feeds import changed
from games.matches.signals import match_ended
from games.web.lobby.models import LastChoices


@receiver(match_ended)
def tell_the_pages(**_: object) -> None:
    """The table leaves the open pages at once. `save_and_publish` tells them of other changes."""
    changed("matches")


@exported("table_choices")
def table_choices(user: User) -> Iterable[Mapping[str, Any]]:
    return LastChoices.objects.filter(user=user).order_by("pk").values("game", "ranked", "choices")


@receiver(deleting_account)
def forget_table_choices(user: User, **_: object) -> None:
    LastChoices.objects.filter(user=user).delete()
