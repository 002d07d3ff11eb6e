"""The site's health, its disk and its backups, in words for a host who has no terminal."""

import shutil
from dataclasses import dataclass

from django.conf import settings
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from config.server.backups import folder
from config.server.monitoring.diagnosis import doctor

#: With less, the host is warned. So they are when three more backups would not fit.
MIN_FREE_BYTES = 1024**3
BACKUPS_OF_ROOM = 3

WHEN_DOWN = {
    "disk": _("The disk is full, so nothing can be saved."),
    "database": _("The database is not answering in time."),
    "worker": _("The worker has stopped, so bots, clocks and tournaments are waiting."),
    "sweep": _("The clocks have stopped, so nobody runs out of time."),
    "channel layer": _("Redis is not answering, so bots and clocks are waiting."),
}


@dataclass(frozen=True, slots=True)
class Finding:
    is_good: bool
    text: str
    note: str = ""


def health() -> Finding:
    found = doctor.diagnose()
    if found.down:
        advice = gettext("If this lasts, ask whoever installed the site to look at it.")
        return Finding(False, " ".join(str(WHEN_DOWN[part]) for part in found.down), advice)
    if found.behind:
        return Finding(False, gettext("The site is busy, and bots are slow to move."))
    return Finding(True, gettext("Everything is working."))


def disk(backups: folder.Status) -> Finding:
    """That of the data folder, which has the backups and any SQLite database."""
    usage = shutil.disk_usage(settings.DATA_DIR)
    sizes = {"free": filesizeformat(usage.free), "total": filesizeformat(usage.total)}
    text = gettext("%(free)s free of %(total)s.") % sizes
    a_backup = backups.last_good.size if backups.last_good else 0
    if usage.free < max(MIN_FREE_BYTES, BACKUPS_OF_ROOM * a_backup):
        return Finding(False, text, gettext("Room is running out. On a full disk, play and backups stop."))
    return Finding(True, text)


def backup(backups: folder.Status) -> Finding:
    failure = backups.failure.message if backups.failure else ""
    if not (last := backups.last_good):
        return Finding(False, gettext("None yet."), failure or gettext("The site makes one every day."))
    made_at = date_format(timezone.localtime(last.made_at), "SHORT_DATETIME_FORMAT")
    late = gettext("It is more than a day old.") if backups.is_stale else ""
    return Finding(not (failure or late), f"{made_at} · {filesizeformat(last.size)}", failure or late)
