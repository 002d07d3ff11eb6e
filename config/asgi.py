import os
from typing import Any

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

from config.sockets import sockets  # noqa: E402  (consumers need the apps that the line above loads)

router = ProtocolTypeRouter({"http": pages, "websocket": sockets})


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    # Daphne takes the root path from a header that any caller can send, and Django starts every link with it.
    scope["root_path"] = ""  # in place, since the server reads there who is calling
    await router(scope, receive, send)
