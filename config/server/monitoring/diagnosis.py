"""Which of the parts that a match needs are down, leaving out those that only wait for another."""

import math
import time
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from channels.layers import get_channel_layer
from django.db import connection
from django.utils import timezone

from config import disk
from config.server import heartbeat
from config.server.monitoring.probes import Probe
from config.server.postgresql.watch import watch
from games.matches.models import Heartbeats
from games.matches.play.bot_capacity import bots_are_behind

#: Each part, and those without which it falls silent.
NEEDS = {
    "disk": (),
    "database": ("disk",),
    "worker": ("disk", "database"),
    "sweep": ("disk", "database", "channel layer"),
    "channel layer": (),
}
MAX_SILENCE = timedelta(seconds=5)


@dataclass(frozen=True)
class Diagnosis:
    #: Whether each part works. One that can't be judged, since it needs one that is down, is left out.
    up: dict[str, bool]
    #: What works, but late. Nothing is said of that while a part is down.
    behind: list[str]

    @property
    def down(self) -> list[str]:
        return [part for part, works in self.up.items() if not works]


class Doctor:
    def __init__(self) -> None:
        self._last_down = dict.fromkeys(NEEDS, -math.inf)

    def diagnose(self) -> Diagnosis:
        disk_answer, layer_answer = _disk_is_full.start(), _layer_is_connected.start()
        stored = _ask_database()
        failing = {
            "disk": bool(disk_answer()),
            "database": stored is None,
            "channel layer": not layer_answer(),
        }
        silent, bots_behind = stored or ([], False)
        if heartbeat.pulse.stuck_for() > MAX_SILENCE:
            silent = ["database", *silent]
        now = time.monotonic()
        self._last_down |= {part: now for part in NEEDS if failing.get(part) or part in silent}
        for part in silent:
            failing[part] = True
            # What it needs has only just come back, and is still the reason.
            for need in NEEDS[part]:
                failing[need] |= now - self._last_down[need] < MAX_SILENCE.total_seconds()
        up = {
            part: not failing.get(part) for part, needs in NEEDS.items() if not any(map(failing.get, needs))
        }
        return Diagnosis(up, behind=["bots"] if bots_behind and all(up.values()) else [])


@Probe
def _disk_is_full() -> bool:
    if connection.vendor == "sqlite":
        return disk.is_full(Path(connection.settings_dict["NAME"]).parent)
    return watch.disk_is_full


@Probe
def _ask_database() -> tuple[list[str], bool]:
    return _silent_parts(), bots_are_behind()


def _silent_parts() -> list[str]:
    beats = Heartbeats.objects.first()
    now, stuck_for = timezone.now(), heartbeat.pulse.stuck_for()
    # Nobody could leave a heartbeat while we couldn't. One from the future is no sign of life either.
    return [
        part
        for part in ("worker", "sweep")
        if beats is None or not -MAX_SILENCE <= now - getattr(beats, part) <= MAX_SILENCE + stuck_for
    ]


@Probe
def _layer_is_connected() -> bool:
    return bool(get_channel_layer().is_connected())


doctor = Doctor()
