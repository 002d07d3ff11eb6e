"""Puts a match that has ended into its players' histories."""

from django.dispatch import receiver

from games.matches.models import Match, Seat
from games.matches.signals import match_ended


@receiver(match_ended)
def file_seats(match: Match, **_: object) -> None:
    if match.started_at is None:
        return  # a table that closed before the deal was never a match
    for seat in match.seated:
        seat.side, seat.ended_at = match.side_of(seat.number), match.finished_at
    Seat.objects.bulk_update(match.seated, ["side", "ended_at"])
