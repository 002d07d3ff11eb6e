"""The draw of each round, and its results."""

from datetime import datetime

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.matches.models import Match
from tournaments.models.entrants import Entrant
from tournaments.models.tournament import Tournament, new_key


class Round(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    drawn_at = models.DateTimeField(default=timezone.now)
    # A league's matchday has a date, and a deadline for its tables.
    starts_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(name="one_round_a_number", fields=["tournament", "number"])]

    def __str__(self) -> str:
        return str(self.number)


class Table(models.Model):
    #: `has_begun`, as a condition.
    BEGUN = Q(decided_at__isnull=False) | Q(match__started_at__isnull=False) | Q(reports__isnull=False)

    round = models.ForeignKey(Round, models.CASCADE, related_name="tables", db_index=False)
    number = models.PositiveSmallIntegerField()
    slot = models.CharField(max_length=20, blank=True)
    remark = models.CharField(max_length=20, blank=True)
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="tournament_table")
    # In the table's QR code. Whoever has it can report a result, for an organiser to confirm.
    key = models.CharField(max_length=16, default=new_key, unique=True, editable=False)
    decided_at = models.DateTimeField(null=True)
    # Online, the organiser whose result this is. The match, if there was one, keeps its own.
    decided_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    # In a league, its own deadline in place of its round's, and the time at which its sides will meet.
    postponed_to = models.DateTimeField(null=True)
    agreed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(name="one_table_a_number", fields=["round", "number"])]

    def __str__(self) -> str:
        return f"{self.round}.{self.number}"

    @property
    def deadline(self) -> datetime | None:
        return self.postponed_to or self.round.ends_at

    def has_begun(self) -> bool:
        """Whether drawing it again would lose a result, a match's play or a report."""
        return bool(self.decided_at or (self.match and self.match.started_at) or self.reports.exists())


class Place(models.Model):
    """Where an entrant is in a round, and how they did. With no table, it is a bye."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="places", db_index=False)
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="places")
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="places")
    side = models.PositiveSmallIntegerField(default=0)
    place = models.PositiveSmallIntegerField(null=True)
    score = models.PositiveIntegerField(null=True)
    absent = models.BooleanField(default=False)

    class Meta:
        ordering = ["side", "id"]
        constraints = [models.UniqueConstraint(name="one_table_an_entrant", fields=["round", "entrant"])]

    def __str__(self) -> str:
        return f"{self.round}: {self.entrant}"


class ResultReport(models.Model):
    """What players say happened at their table. It counts for nothing until it is confirmed."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="reports", db_index=False)
    # A random mark in the sender's session, so that a phone's new report replaces its old one.
    sender = models.CharField(max_length=16)
    outcome = models.JSONField()
    sent_at = models.DateTimeField(default=timezone.now)
    # In a league, the side whose report it is. The other side can confirm it too, or object to it.
    entrant = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="+")
    objected = models.BooleanField(default=False)

    class Meta:
        ordering = ["sent_at"]
        constraints = [models.UniqueConstraint(name="one_report_a_sender", fields=["table", "sender"])]

    def __str__(self) -> str:
        return f"{self.table}: {self.outcome}"
