"""A room, the lines that are said in it, and how far they have been read."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.chat.phrases import PHRASES

DAYS_KEPT = 7
#: In a room that waits, however long its match lasts.
MAX_DAYS_HELD = 365
MAX_TEXT = 200


@dataclass(frozen=True, slots=True)
class Room:
    """All that chat knows of the table where it happens."""

    key: str
    page: str
    """Where staff can see what a report is about."""
    seats: Mapping[int, int]
    """The seat of each person who plays, by user id."""
    over: bool
    phrases_only: bool
    private: bool = False
    friends: frozenset[int] = frozenset()
    """The players who came by one another's links."""
    waits: bool = False
    """Whether the players come and go for days, so that lines wait to be read."""

    def keeps_place_of(self, user_id: int | None) -> bool:
        return self.waits and user_id in self.seats

    @property
    def kept_from_spectators(self) -> set[int]:
        """Who must not hear the spectators, who might coach them."""
        return set() if self.over else set(self.seats)


class Line(models.Model):
    """One thing said in a room: the key of a set phrase, or free text."""

    room = models.CharField(max_length=64)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="chat_lines", db_index=False
    )
    spectator = models.BooleanField()
    phrase = models.CharField(max_length=20, blank=True)
    text = models.CharField(max_length=MAX_TEXT, blank=True)
    said_at = models.DateTimeField(default=timezone.now, db_index=True)
    # In a room that waits, it is not forgotten before this.
    held_until = models.DateTimeField(null=True)
    # By staff, who alone still see it.
    hidden = models.BooleanField(default=False, db_default=False)

    class Meta:
        indexes = [
            models.Index(name="line_by_room", fields=["room", "-id"]),
            models.Index(name="line_by_author", fields=["author", "said_at"]),
        ]
        constraints = [
            models.CheckConstraint(
                name="line_is_a_phrase_or_text",
                condition=(Q(phrase="") & ~Q(text="")) | (Q(text="") & ~Q(phrase="")),
            )
        ]

    def __str__(self) -> str:
        return self.text or str(PHRASES[self.phrase])


class Bookmark(models.Model):
    """How far a player has read in a room that waits."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="chat_bookmarks", db_index=False
    )
    room = models.CharField(max_length=64)
    # The id of the last line read, which may since have been deleted.
    line = models.PositiveBigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_bookmark_a_room", fields=["user", "room"])]

    def __str__(self) -> str:
        return f"{self.room} #{self.line}"
