"""Whom a member wants to find first."""

from django.db import models
from django.db.models import F, Q

from accounts.models.users import User


class Follow(models.Model):
    follower = models.ForeignKey(User, models.CASCADE, related_name="follows", db_index=False)
    followed = models.ForeignKey(User, models.CASCADE, related_name="followed_by")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_follow_a_pair", fields=["follower", "followed"]),
            models.CheckConstraint(name="nobody_follows_themselves", condition=~Q(follower=F("followed"))),
        ]

    def __str__(self) -> str:
        return f"{self.follower} → {self.followed}"
