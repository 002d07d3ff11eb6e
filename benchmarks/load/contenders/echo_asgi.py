"""The least that a Channels consumer can do. Daphne runs it, with nothing of Tapete loaded."""

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

settings.configure()


class EchoConsumer(AsyncWebsocketConsumer):
    async def dispatch(self, message: dict[str, object]) -> None:
        # Channels would first hop to a thread, to close database connections. Tapete skips that too.
        await getattr(self, get_handler_name(message))(message)

    async def receive(self, text_data: str) -> None:
        await self.send(text_data)


application = EchoConsumer.as_asgi()
