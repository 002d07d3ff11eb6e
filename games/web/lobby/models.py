from django.conf import settings
from django.db import models


class LastChoices(models.Model):
    """What a user chose when they last opened a casual or a ranked table of a game."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    game = models.CharField(max_length=20)
    ranked = models.BooleanField()
    # By the name of the form's field, as text.
    choices = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_memory_a_form", fields=["user", "game", "ranked"])]

    def __str__(self) -> str:
        return self.game
