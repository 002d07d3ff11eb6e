"""Middleware that does nothing, but only synchronously, and goes last.

Django then runs the middleware before it in the request's own thread. Otherwise each one is called from the
event loop, twice, and those two dozen hops take more CPU than most views.
"""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase
from django.utils.decorators import sync_only_middleware

Handler = Callable[[HttpRequest], HttpResponseBase]


@sync_only_middleware
def middleware(get_response: Handler) -> Handler:
    def call(request: HttpRequest) -> HttpResponseBase:
        return get_response(request)

    return call
