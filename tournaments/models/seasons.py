"""A run of events that add up to one table, and what its organisers have said of who is who."""

from django.conf import settings
from django.db import models
from django.db.models import Count, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models.barred import BarsNames
from tournaments.models.tournament import Tournament, new_key

MAX_EVENTS = 120


def usual_points() -> list[int]:
    return [10, 8, 6, 5, 4, 3, 2]


class Season(BarsNames):
    id = models.CharField(primary_key=True, max_length=16, default=new_key, editable=False)
    name = models.CharField(_("name"), max_length=80)
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="seasons", verbose_name=_("organiser")
    )
    co_organisers = models.ManyToManyField(
        settings.AUTH_USER_MODEL,
        blank=True,
        related_name="co_organised_seasons",
        verbose_name=_("co-organisers"),
    )
    # A private one is seen only by its address, and only such a one counts private events.
    private = models.BooleanField(_("private"), default=False)
    # By staff. It changes nothing that the season counts or shows.
    unlisted = models.BooleanField(_("off the lists"), default=False)
    # From the first place down.
    points = models.JSONField(_("Points by place"), default=usual_points)
    points_for_the_rest = models.PositiveSmallIntegerField(_("Points for any lower place"), default=1)
    # Only this many of each person's results count.
    best_of = models.PositiveSmallIntegerField(_("Count only the best results"), null=True, blank=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    finished_at = models.DateTimeField(_("ended"), null=True, blank=True)

    class Meta:
        verbose_name = _("season")
        verbose_name_plural = _("seasons")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:season", args=[self.id])

    @classmethod
    def run_by(cls, user_id: int | None) -> "QuerySet[Season]":
        if not user_id:
            return cls.objects.none()
        helped = cls.objects.filter(co_organisers=user_id)
        return cls.objects.filter(Q(organiser=user_id) | Q(pk__in=helped)).order_by("-created_at")

    @classmethod
    def open_to(cls, user_id: int | None) -> "QuerySet[Season]":
        """Those in which a user may put an event."""
        return cls.run_by(user_id).alias(size=Count("events")).filter(finished_at=None, size__lt=MAX_EVENTS)

    def is_run_by(self, user_id: int | None) -> bool:
        """Which gives no power over its events."""
        return self.run_by(user_id).filter(pk=self.pk).exists()

    def shown_events(self) -> QuerySet[Tournament]:
        """All that its pages, table and roster know of, in order."""
        events = self.events.exclude(status__in=[Tournament.Status.DRAFT, Tournament.Status.CANCELLED])
        return (events if self.private else events.filter(private=False)).order_by("starts_at", "pk")

    def points_for(self, place: int) -> int:
        return int(self.points[place - 1]) if place <= len(self.points) else self.points_for_the_rest


class NameLink(models.Model):
    """Says that two keys of `tournaments.roster.people` are one person, who goes by `other`, or are two."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="links")
    key = models.TextField()
    other = models.TextField()
    same = models.BooleanField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.key} {'=' if self.same else '≠'} {self.other}"
