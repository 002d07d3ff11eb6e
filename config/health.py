"""/healthz: whether every part that a match needs is alive."""

import asyncio
from datetime import timedelta

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.matches.models import Heartbeats
from games.matches.sockets import release_channel

LONGEST_SILENCE = timedelta(seconds=5)
ECHO_SECONDS = 2


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    down = _silent_parts()
    if not async_to_sync(_layer_echoes)():
        down.append("channel layer")
    return JsonResponse({"status": "down" if down else "ok", "down": down}, status=503 if down else 200)


def _silent_parts() -> list[str]:
    try:
        beats = Heartbeats.objects.first()
    except Error:
        return ["database"]
    alive_after = timezone.now() - LONGEST_SILENCE
    return [part for part in ("worker", "sweep") if beats is None or getattr(beats, part) < alive_after]


async def _layer_echoes() -> bool:
    layer = get_channel_layer()
    try:
        async with asyncio.timeout(ECHO_SECONDS):
            channel = await layer.new_channel()
            try:
                await layer.send(channel, {"type": "echo"})
                await layer.receive(channel)
            finally:
                await release_channel(channel)
    except Exception:
        return False
    return True
