"""How people keep away from each other, how they tell staff about abuse, and what staff do about it."""

from datetime import timedelta

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.users import User

MAX_REASON = 300
#: Of an act that is no longer in force, and of a settled report.
RECORDS_KEPT_FOR = timedelta(days=730)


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
        NAME = "name", _("Offensive or misleading name")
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
    # What it is about, as `accounts.moderation.subjects` finds it. Blank for the reported user alone.
    subject_kind = models.CharField(max_length=20, blank=True, default="", editable=False)
    subject_key = models.CharField(max_length=64, blank=True, default="", editable=False)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.WAITING)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")

    def __str__(self) -> str:
        # The admin's log keeps this for good, so it names nobody.
        return f"#{self.pk}: {self.get_reason_display()}"


class Act(models.Model):
    """One thing that staff did: a row of the moderation log, with all that its undoing needs."""

    subject_kind = models.CharField(max_length=20)
    subject_key = models.CharField(max_length=64)
    remedy = models.CharField(max_length=20)
    report = models.ForeignKey(Report, models.SET_NULL, null=True, related_name="acts")
    staff = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+", verbose_name=_("staff"))
    # Those who were told, and can read it.
    people = models.ManyToManyField(User, related_name="moderation_acts")
    reason = models.CharField(_("reason"), max_length=MAX_REASON, blank=True)
    # The subject's words just before.
    text = models.TextField(blank=True)
    # What the remedy kept for its undoing.
    before = models.JSONField(default=dict)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    until = models.DateTimeField(null=True)
    # When it ran out, was undone, or lost its subject. It can't be undone after that.
    ended_at = models.DateTimeField(null=True)
    # A suspended person has yet to be told by mail.
    mail_due = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)
    undone_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    class Meta:
        verbose_name = _("moderation act")
        verbose_name_plural = _("moderation acts")
        default_permissions = ["view"]
        indexes = [models.Index(name="act_by_subject", fields=["subject_kind", "subject_key"])]

    def __str__(self) -> str:
        return f"#{self.pk}"
