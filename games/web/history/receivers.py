"""Puts a match that has ended into its players' histories."""

from django.dispatch import receiver

from common import rows
from games.matches.models import Match
from games.matches.signals import match_ended


@receiver(match_ended)
def file_seats(match: Match, **_: object) -> None:
    if match.started_at is None:
        return  # a table that closed before the deal was never a match
    for seat in match.seated:
        seat.side, seat.ended_at = match.side_of(seat.number), match.finished_at
    rows.update(match.seated, "side", "ended_at")
