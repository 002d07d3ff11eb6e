"""What the two sides of a league's table are settling between themselves."""

from datetime import timedelta

from django.db import models

from games.matches.models import Pace
from tournaments.models.entrants import Entrant
from tournaments.models.rounds import Table


class Arrangement(models.Model):
    """It is in no journal, so an undo brings back no offer, and sets no report's time running again."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="arrangement")

    # A time that one side proposes, and the other has yet to accept.
    proposed_by = models.ForeignKey(Entrant, models.SET_NULL, null=True, related_name="+")
    proposed_time = models.DateTimeField(null=True)

    # Likewise an offer to play online.
    offered_by = models.ForeignKey(Entrant, models.SET_NULL, null=True, related_name="+")
    offered_pace = models.CharField(max_length=4, choices=Pace, blank=True)
    offered_until = models.DateTimeField(null=True)

    # When the table's report stands by itself, and how much of `Heartbeats.downtime` that allows for.
    stands_at = models.DateTimeField(null=True)
    credited = models.DurationField(default=timedelta)
    # From then on no report stands by itself, or one could be taken back and sent again until it did.
    was_disputed = models.BooleanField(default=False)

    # The deadline and the agreed time of which the sides were last reminded.
    reminded_of_deadline = models.DateTimeField(null=True)
    reminded_of_time = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.table)
