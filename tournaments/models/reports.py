"""What players say happened at their table. It counts for nothing until an organiser confirms it."""

from django.db import models
from django.utils import timezone

from tournaments.models.rounds import Table


class ResultReport(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="reports", db_index=False)
    # A random mark in the sender's session, so that a phone's new report replaces its old one.
    sender = models.CharField(max_length=16)
    outcome = models.JSONField()
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["sent_at"]
        constraints = [models.UniqueConstraint(name="one_report_a_sender", fields=["table", "sender"])]

    def __str__(self) -> str:
        return f"{self.table}: {self.outcome}"
