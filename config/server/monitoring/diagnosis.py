"""Which of the parts that a match needs are down, leaving out those that only wait for another."""

import math
import time
from dataclasses import dataclass, field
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
    behind: list[str] = field(default_factory=list)

    @property
    def down(self) -> list[str]:
        return [part for part, works in self.up.items() if not works]


class Doctor:
    def __init__(self) -> None:
        self._last_down = dict.fromkeys(NEEDS, -math.inf)

    def diagnose(self) -> Diagnosis:
        waits = _disk_is_full.start(), _silent_parts.start(), _layer_is_connected.start()
        full, silent, connected = waits[0](), waits[1](), waits[2]()
        failing = {
            "disk": bool(full),
            "database": silent is None or heartbeat.pulse.stuck_for() > MAX_SILENCE,
            "channel layer": not connected,
        }
        now = time.monotonic()
        self._last_down |= {part: now for part, fails in failing.items() if fails}
        for part in silent or ():
            failing[part] = True
            # What it needs has only just come back, and is still the reason.
            for need in NEEDS[part]:
                failing[need] |= now - self._last_down[need] < MAX_SILENCE.total_seconds()
        return Diagnosis(
            {part: not failing.get(part) for part, needs in NEEDS.items() if not any(map(failing.get, needs))}
        )


@Probe
def _disk_is_full() -> bool:
    if connection.vendor == "sqlite":
        return disk.is_full(Path(connection.settings_dict["NAME"]).parent)
    return watch.disk_is_full


@Probe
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
