import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

from config.sockets import sockets  # noqa: E402  (consumers need the apps that the line above loads)

application = ProtocolTypeRouter({"http": pages, "websocket": sockets})
