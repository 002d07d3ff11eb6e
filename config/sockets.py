"""The WebSocket routes."""

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from django.urls import path, re_path

from config.server.push.sockets import page_socket, with_feeds
from config.server.web.socket_auth import SocketAuth
from games.web.table.consumers import TableConsumer


class NoSuchSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    async def connect(self) -> None:
        await self.close()


routes = [
    path("ws/matches/<slug:match_id>/", with_feeds(TableConsumer.as_asgi())),  # type: ignore[arg-type]
    path("ws/page/", page_socket),  # type: ignore[arg-type]
    re_path("", NoSuchSocket.as_asgi()),
]
sockets = SocketAuth(URLRouter(routes))
