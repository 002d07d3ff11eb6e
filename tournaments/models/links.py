"""What lets an entrant of a league play their part with no account."""

from django.db import models
from django.urls import reverse

from tournaments.models.entrants import Entrant
from tournaments.models.tournament import new_key


class PersonalLink(models.Model):
    """Whoever has its key acts for the entrant. No journal keeps it, so no undo brings a revoked one back."""

    entrant = models.OneToOneField(Entrant, models.CASCADE, related_name="link")
    key = models.CharField(max_length=16, default=new_key, unique=True, editable=False)

    def __str__(self) -> str:
        return str(self.entrant)

    def get_absolute_url(self) -> str:
        return reverse("tournaments:personal", args=[self.key])
