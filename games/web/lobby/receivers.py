"""A table that ends leaves the open pages at once. `save_and_publish` tells them of other changes."""

from django.dispatch import receiver

from common.feeds import changed
from games.matches.signals import match_ended


@receiver(match_ended)
def tell_the_pages(**_: object) -> None:
    changed("matches")
