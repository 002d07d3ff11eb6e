"""A move that was made, and what came of it."""

from django.db import models

from games.matches.models.match import Match


class Move(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="moves", db_index=False)
    # The match's version once this move was made.
    version = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    move = models.JSONField()
    auto = models.BooleanField(default=False)
    # The only legal move, which a slow match made at once. It counts as its player's own, and is not `auto`.
    forced = models.BooleanField(default=False, db_default=False)
    # What the move added to the log, each seat's secrets included.
    events = models.JSONField()
    made_at = models.DateTimeField()

    class Meta:
        ordering = ["version"]
        constraints = [models.UniqueConstraint(name="one_move_a_version", fields=["match", "version"])]

    def __str__(self) -> str:
        return f"{self.match_id} #{self.version}"
