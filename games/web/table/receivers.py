"""A slow match's chat is kept until a week after it ends."""

from django.dispatch import receiver

from games.chat import keeping
from games.matches.models import Match
from games.matches.output.chat import room_key
from games.matches.signals import match_ended


@receiver(match_ended)
def release_chat(match: Match, **_: object) -> None:
    if not match.is_live:
        keeping.release(room_key(match.pk))
