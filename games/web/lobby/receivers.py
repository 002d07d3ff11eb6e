"""What the lobby does when a match ends, and when an account is exported, deleted or forgotten."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.dispatch import receiver

from accounts.guests import forgetting_guest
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


@receiver(forgetting_guest)
def forget_a_guests_table_choices(guest: User, **_: object) -> None:
    forget_table_choices(guest)
