"""What goes with a guest who is forgotten."""

from django.db.models import Exists, OuterRef
from django.dispatch import receiver

from accounts.guests import forgetting_guest
from accounts.models import User
from accounts.moderation import one_at_a_time
from games.matches.models import Match, Seat


@receiver(forgetting_guest)
def delete_matches_against_bots(guest: User, **_: object) -> None:
    others = Seat.objects.filter(match=OuterRef("pk"), user__isnull=False).exclude(user=guest)
    with one_at_a_time(guest):  # A user is locked before their matches.
        Match.objects.filter(~Exists(others), seats__user=guest).delete()
