"""/healthz: whether every part that a match needs is alive."""

from datetime import timedelta

from channels.layers import get_channel_layer
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.matches.models import Heartbeats

LONGEST_SILENCE = timedelta(seconds=5)


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    down = _silent_parts()
    if not get_channel_layer().is_connected():
        down.append("channel layer")
    return JsonResponse({"status": "down" if down else "ok", "down": down}, status=503 if down else 200)


def _silent_parts() -> list[str]:
    try:
        beats = Heartbeats.objects.first()
    except Error:
        return ["database"]
    alive_after = timezone.now() - LONGEST_SILENCE
    return [part for part in ("worker", "sweep") if beats is None or getattr(beats, part) < alive_after]
