"""Blocking and reporting someone met in a room."""

from django.conf import settings
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.models import Report, User
from accounts.models.users import one_at_a_time
from accounts.moderation import blocks, reporting
from common.refusals import Refusal
from games.chat.models import Line, Room
from games.chat.moderation import Conversation

EVIDENCE_LINES = 30
MAX_NOTES = 4 * reporting.MAX_NOTE


def block(*, room: Room, user: User, other_id: int) -> None:
    blocks.block(blocker=user, blocked=_met(room, user, other_id))


def report(*, room: Room, user: User, other_id: int, reason: str, note: str) -> None:
    """The staff get one report of a person at a table: another is added to the one that waits."""
    other = _met(room, user, other_id)
    evidence = _evidence(room, other)
    with one_at_a_time(user):
        waiting = user.reports_made.filter(reported=other, page=room.page, status=Report.Status.WAITING)
        if earlier := waiting.first():
            _add_to(earlier, reason=reason, note=note, evidence=evidence)
        else:
            reporting.report(
                reporter=user,
                reported=other,
                reason=reason,
                note=note,
                page=room.page,
                evidence=evidence,
                subject_kind=Conversation.kind,
                subject_key=room.key,
            )


def _add_to(earlier: Report, *, reason: str, note: str, evidence: str) -> None:
    if reason != earlier.reason:
        with translation.override(settings.LANGUAGE_CODE):
            note = f"[{Report.Reason(reason).label}] {note}".strip()
    earlier.note = _with_new_lines(earlier.note, note)
    if len(earlier.note) > MAX_NOTES:
        message = _("Your notes on this person can have at most %(limit)s characters in all.")
        raise Refusal("too_long", message % {"limit": MAX_NOTES})
    earlier.evidence = _with_new_lines(earlier.evidence, evidence)
    earlier.save(update_fields=["note", "evidence"])


def _with_new_lines(text: str, more: str) -> str:
    lines = text.splitlines()
    return "\n".join(lines + [line for line in more.splitlines() if line not in lines])


def _met(room: Room, user: User, other_id: int) -> User:
    """Someone else who plays in the room or has spoken in it."""
    here = other_id in room.seats or Line.objects.filter(room=room.key, author=other_id).exists()
    other = User.objects.filter(pk=other_id).first() if here and other_id != user.pk else None
    if other is None:
        raise Refusal("not_found", _("Choose someone else who is at this table."))
    return other


def _evidence(room: Room, reported: User) -> str:
    """The room's last lines, and the reported person's own, which later talk must not push out."""
    newest = Line.objects.filter(room=room.key).select_related("author").order_by("-id")
    lines = {*newest[:EVIDENCE_LINES], *newest.filter(author=reported)[:EVIDENCE_LINES]}
    with translation.override(settings.LANGUAGE_CODE):
        return "\n".join(_quoted(line) for line in sorted(lines, key=lambda line: line.pk))


def _quoted(line: Line) -> str:
    words = f"[{line}]" if line.phrase else f"“{line}”"
    return f"{timezone.localtime(line.said_at):%Y-%m-%d %H:%M:%S} {line.author.username}: {words}"
