"""How people keep away from each other, and tell staff about abuse."""

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from accounts.models.users import User


class Block(models.Model):
    blocker = models.ForeignKey(User, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(User, models.CASCADE, related_name="blocked_by")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_block_a_pair", fields=["blocker", "blocked"]),
            models.CheckConstraint(name="nobody_blocks_themselves", condition=~Q(blocker=F("blocked"))),
        ]

    def __str__(self) -> str:
        return f"{self.blocker} → {self.blocked}"


class Report(models.Model):
    class Reason(models.TextChoices):
        ABUSE = "abuse", _("Insults or harassment")
        CHEATING = "cheating", _("Cheating")
        SPAM = "spam", _("Spam")
        OTHER = "other", _("Something else")

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting for review")
        UPHELD = "upheld", _("Upheld")
        DISMISSED = "dismissed", _("Dismissed")

    reporter = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="reports_made", verbose_name=_("reported by")
    )
    reported = models.ForeignKey(
        User, models.CASCADE, related_name="reports", verbose_name=_("reported user")
    )
    reason = models.CharField(_("reason"), max_length=10, choices=Reason)
    note = models.TextField(_("note"), max_length=500, blank=True)
    # Copied when the report is made, so that it outlives the chat.
    evidence = models.TextField(_("what was said"), blank=True)
    page = models.CharField(_("page"), max_length=200, blank=True)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.WAITING)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")

    def __str__(self) -> str:
        # The admin's log keeps this for good, so it names nobody.
        return f"#{self.pk}: {self.get_reason_display()}"
