"""How many pages a network may ask for. It is counted on the event loop, so by each process alone."""

import time
from collections import Counter
from math import ceil

from django.conf import settings
from django.http import HttpRequest

from common.addresses import network_of
from common.ratelimit import MINUTE

#: A round's start takes about five for each player.
PAGES_A_PERSON = 30
#: The API has limits of its own.
NOT_PAGES = "/api/v1/"


def pages_a_minute() -> int:
    return PAGES_A_PERSON * settings.PEOPLE_PER_ADDRESS


class PageLimit:
    def __init__(self) -> None:
        self.asked: Counter[str] = Counter()
        self.minute_ends = 0.0

    def spend(self, request: HttpRequest) -> int:
        """Count a request. Gives the seconds that it must wait, or 0 if it is within the limit."""
        if request.path.startswith(NOT_PAGES):
            return 0
        now, network = time.monotonic(), network_of(request)
        if now >= self.minute_ends:
            self.asked.clear()
            self.minute_ends = now + MINUTE
        self.asked[network] += 1
        return ceil(self.minute_ends - now) if self.asked[network] > pages_a_minute() else 0
