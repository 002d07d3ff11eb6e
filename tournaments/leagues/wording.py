"""A league's dates and matchdays in words, in the reader's language and zone."""

from datetime import datetime

from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.reading.board import Board, Meeting
from tournaments.reading.stage_names import numbered, stage_of


def day(when: datetime) -> str:
    """Such as "Fri 8 Jan"."""
    shape = pgettext("a day, in the format of Django's date filter", "D j M")
    return format_date(timezone.localtime(when), shape).replace(" ", "\N{NO-BREAK SPACE}")


def moment(when: datetime) -> str:
    return f"{day(when)}, {timezone.localtime(when):%H:%M}"


def title_of(board: Board, meeting: Meeting) -> str:
    return stage_of(board, meeting.slot) or numbered(board, meeting.round)


def public_note(meeting: Meeting) -> str:
    """What sets a match that has no result apart from the rest of its matchday."""
    if meeting.decided:
        return ""
    if meeting.can_be_watched:
        return _("Being played online")
    if meeting.agreed_at:
        return _("Agreed for %(when)s") % {"when": moment(meeting.agreed_at)}
    return (
        _("Postponed: play by %(when)s") % {"when": moment(meeting.postponed_to)}
        if meeting.postponed_to
        else ""
    )
