"""/healthz. It is answered ahead of Django, so it waits for no request, and takes any host and plain HTTP."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from common.types import Json
from config.server.monitoring.diagnosis import Diagnosis, doctor

Application = Callable[[Json, Any, Any], Awaitable[None]]

#: Anyone may ask, as often as they like, so those who come close together share an answer.
SECONDS_TO_SHARE = 0.25


def in_front_of(pages: Application) -> Application:
    check = HealthCheck()

    async def application(scope: Json, receive: Any, send: Any) -> None:
        await (check if scope["path"] == "/healthz" else pages)(scope, receive, send)

    return application


class HealthCheck:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "health")
        self._latest: asyncio.Future[Diagnosis] | None = None
        self._stale_at = 0.0

    async def __call__(self, scope: Json, receive: Any, send: Any) -> None:
        headers = [(b"Cache-Control", b"no-store")]
        if scope["method"] in ("GET", "HEAD"):
            found = await self._diagnosis()
            # Bots that are behind still move, so they give a proxy no reason to drop the site.
            status = 503 if found.down else 200
            answer = {"status": "down" if found.down else "ok", "down": found.down, "behind": found.behind}
            body = json.dumps(answer).encode()
            headers.append((b"Content-Type", b"application/json"))
        else:
            status, body = 405, b""
            headers.append((b"Allow", b"GET, HEAD"))
        headers.append((b"Content-Length", b"%d" % len(body)))
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": body})

    async def _diagnosis(self) -> Diagnosis:
        if self._latest is None or (self._latest.done() and time.monotonic() > self._stale_at):
            self._latest = asyncio.wrap_future(self._thread.submit(doctor.diagnose))
            self._stale_at = time.monotonic() + SECONDS_TO_SHARE
        return await asyncio.shield(self._latest)  # from a caller who hangs up
