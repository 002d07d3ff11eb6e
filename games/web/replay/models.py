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
    # When the job counts as lost. With neither this nor a result, it has failed if its tries are
    # spent, and otherwise nobody has asked for it, and it goes on when the site is idle.
    due_at = models.DateTimeField(null=True)
    result = models.JSONField(null=True)
    # The little of the result that a profile reads. It is set when `review_written` is sent.
    digest = models.JSONField(null=True)

    class Meta:
        indexes = [
            models.Index(name="review_due", fields=["due_at"], condition=Q(due_at__isnull=False)),
            models.Index(name="review_undigested", fields=["tries"], condition=Q(digest__isnull=True)),
        ]

    def __str__(self) -> str:
        return self.match_id
