"""What the moderation log lets go of: old records, and the names of deleted accounts."""

from functools import reduce

from django.db.models import Q
from django.utils import timezone

from accounts.models import Act, Report, User
from accounts.models.moderation import RECORDS_KEPT_FOR
from accounts.moderation.subjects import SUBJECTS, find, remedy_of
from accounts.names import without_name


def forget_old_records() -> None:
    """An act stays while it keeps something hidden, renamed or suspended, since its undoing needs it."""
    long_ago = timezone.now() - RECORDS_KEPT_FOR
    Report.objects.filter(created_at__lt=long_ago).exclude(status=Report.Status.WAITING).delete()
    for act in Act.objects.filter(created_at__lt=long_ago):
        remedy = remedy_of(act.subject_kind, act.remedy)
        if act.ended_at or not (remedy and remedy.changes and find(act.subject_kind, act.subject_key)):
            act.delete()


def take_name_from_log(user: User) -> None:
    """Acts on their own name or words keep only that they happened."""
    personal = [kind for kind, subject in SUBJECTS.items() if subject.personal]
    theirs = user.moderation_acts.filter(subject_kind__in=personal)
    theirs.update(text="", before={}, reason="")
    theirs.filter(ended_at=None).update(ended_at=timezone.now())
    names = user.all_names
    for act in Act.objects.filter(~Q(reason="") | ~Q(text="")):
        reason, text = (reduce(without_name, names, words) for words in (act.reason, act.text))
        if (reason, text) != (act.reason, act.text):
            Act.objects.filter(pk=act.pk).update(reason=reason, text=text)
