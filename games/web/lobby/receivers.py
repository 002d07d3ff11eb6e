"""Tables that open or end reach the open pages at once. `save_and_publish` tells of other changes."""

from django.db.models.signals import post_save
from django.dispatch import receiver

from common.feeds import changed
from games.matches.models import Match
from games.matches.signals import match_ended


@receiver(post_save, sender=Match)
@receiver(match_ended)
def tell_the_pages(created: bool = True, **_: object) -> None:
    if created:
        changed("matches")
