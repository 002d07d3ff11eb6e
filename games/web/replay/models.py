from django.db import models
from django.db.models import Q

from games.matches.models import Match


class Review(models.Model):
    """A match's review, and until it is written the job that writes it."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="review")
    # How many of the match's moves have been judged, and what was said of them so far.
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField()
    remarks = models.JSONField(default=list)
    # How often the next piece has been begun.
    tries = models.PositiveSmallIntegerField(default=0)
    # When the job counts as lost. With neither this nor a result, it has failed.
    due_at = models.DateTimeField(null=True)
    result = models.JSONField(null=True)

    class Meta:
        indexes = [models.Index(name="review_due", fields=["due_at"], condition=Q(due_at__isnull=False))]

    def __str__(self) -> str:
        return self.match_id
