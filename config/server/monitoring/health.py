"""/healthz: whether every part that a match needs is alive."""

from datetime import timedelta

from channels.layers import get_channel_layer
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from config.server.monitoring.probes import Probe
from games.matches.models import Heartbeats

PARTS = ("database", "worker", "sweep", "channel layer")
MAX_SILENCE = timedelta(seconds=5)


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    down = parts_down()
    return JsonResponse({"status": "down" if down else "ok", "down": down}, status=503 if down else 200)


class ProbeMiddleware(MiddlewareMixin):
    """A probe calls one process by its number over plain HTTP, which later middleware would turn away."""

    def process_request(self, request: HttpRequest) -> HttpResponseBase | None:
        return healthz(request) if request.path_info == "/healthz" else None


def parts_down() -> list[str]:
    silent = _silent_parts()
    down = ["database"] if silent is None else silent
    return down if _layer_is_connected() else [*down, "channel layer"]


@Probe
def _silent_parts() -> list[str]:
    beats = Heartbeats.objects.first()
    now = timezone.now()
    # A heartbeat from the future is no sign of life either.
    return [
        part for part in ("worker", "sweep") if beats is None or abs(now - getattr(beats, part)) > MAX_SILENCE
    ]


@Probe
def _layer_is_connected() -> bool:
    return bool(get_channel_layer().is_connected())
