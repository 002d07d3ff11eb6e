"""A run of events that add up to one table."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models.tournament import new_key


class Season(models.Model):
    id = models.CharField(primary_key=True, max_length=16, default=new_key, editable=False)
    name = models.CharField(_("name"), max_length=80)
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="seasons", verbose_name=_("organiser")
    )
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    def __str__(self) -> str:
        return self.name
