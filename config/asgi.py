import os
from typing import Any

import django
from channels.routing import ProtocolTypeRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

# These need the apps that the line above loads.
from config.server.monitoring import health  # noqa: E402
from config.server.web.pages import PageHandler  # noqa: E402
from config.sockets import sockets  # noqa: E402

router = ProtocolTypeRouter({"http": health.in_front_of(PageHandler()), "websocket": sockets})


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    # Daphne takes the root path from a header that any caller can send, and Django starts every link with it.
    scope["root_path"] = ""  # in place, since the server reads there who is calling
    await router(scope, receive, send)
