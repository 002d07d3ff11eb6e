"""Who may open a socket, and how many in this process. Nothing here runs again once the socket is open."""

import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import DatabaseError, InterfaceError
from django.utils import translation
from django.utils.translation import gettext, gettext_noop

from accounts.callers import handshake, identify
from accounts.site.current import current_site
from common.addresses import network_of
from common.types import Json
from games.matches.output.publishing import encode
from games.matches.timing import crowding
from games.web.table.gate import as_newcomer, as_onlooker

logger = logging.getLogger(__name__)

#: The close code that follows an `error` about a limit or membership. Trying again would not help.
OVER_A_LIMIT = 4029
# Room to replace a socket at every table before the old ones are known to be dead.
SOCKETS_A_TABLE = 2
SOCKETS_A_VISITOR = 5
#: These are counted apart, so that open tabs never cost anybody a table.
PAGES_PATH = "/ws/page/"

_USER_REFUSAL = gettext_noop(
    "You have too many tables on screen: the limit is %(limit)s connections. Close one."
)
_NETWORK_REFUSAL = gettext_noop(
    "Too many people are watching from this network: the limit is %(limit)s connections. Log in to watch."
)
_PAGES_REFUSAL = gettext_noop("Too many pages are open: the limit is %(limit)s connections. Close one.")
_OUTSIDER_REFUSAL = gettext_noop("This site is only for its members. Log in.")


class SocketAuth:
    """ASGI middleware. The consumer finds who is calling in `scope["caller"]`."""

    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        self.application = application
        self.open_sockets: Counter[str] = Counter()

    async def __call__(self, scope: Json, receive: Any, send: Any) -> None:
        in_line = as_onlooker if scope["path"] == PAGES_PATH else as_newcomer
        try:
            caller = scope["caller"] = await in_line(identify, scope)
        except (PermissionDenied, DatabaseError, InterfaceError) as error:
            if not isinstance(error, PermissionDenied):
                logger.warning("Refusing a socket: %r", error)
                crowding.notice()
            await send({"type": "websocket.close"})
            return

        if not caller.user_id and current_site().members_only:
            await _refuse(send, error_for(scope, "unauthorized", _OUTSIDER_REFUSAL))
            return

        if caller.user_id:
            owner, refusal = f"user {caller.user_id}", _USER_REFUSAL
            limit = SOCKETS_A_TABLE * settings.TABLES_PER_USER
        else:
            owner, refusal = network_of(handshake(scope)), _NETWORK_REFUSAL
            limit = SOCKETS_A_VISITOR * settings.PEOPLE_PER_ADDRESS
        if scope["path"] == PAGES_PATH:
            owner, refusal = f"pages of {owner}", _PAGES_REFUSAL
        if self.open_sockets[owner] < limit:
            self.open_sockets[owner] += 1
            try:
                await self.application(scope, receive, send)
            finally:
                self.open_sockets[owner] -= 1
                if not self.open_sockets[owner]:
                    del self.open_sockets[owner]
            return

        await _refuse(send, error_for(scope, "too_many_sockets", refusal, limit))


async def _refuse(send: Any, error: str) -> None:
    """Accepted first, because a browser tells its page nothing of a refused handshake."""
    await send({"type": "websocket.accept"})
    await send({"type": "websocket.send", "text": error})
    await send({"type": "websocket.close", "code": OVER_A_LIMIT})


def error_for(scope: Json, code: str, wording: str, limit: int = 0) -> str:
    """An `error` message in the language of an admitted socket."""
    with translation.override(scope["caller"].language):
        return encode({"type": "error", "code": code, "message": gettext(wording) % {"limit": limit}})
