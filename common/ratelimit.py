"""How often something may be done. Each `Rate` is named beside what it limits.

allauth's own limiter takes a lock, and refuses whoever can't get it, which a crowd on one network would meet.

A socket's messages have their own token bucket, since it runs on the event loop and must not wait for Redis.
"""

import hashlib
import time
from dataclasses import dataclass
from datetime import timedelta
from math import ceil
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django_stubs_ext import StrOrPromise

from common.refusals import Refusal

MINUTE, HOUR, DAY = 60, 3600, 86400


@dataclass(frozen=True, slots=True)
class Rate:
    """So many `times` in so many `seconds`. Going over it raises a Refusal."""

    name: str
    times: int
    seconds: int
    #: It may name the `limit`, and the period in `minutes` or `seconds`.
    wording: StrOrPromise
    code: str = "rate_limited"
    #: A setting that multiplies `times`, by which a host raises the limit.
    scaled_by: str = ""

    @property
    def limit(self) -> int:
        scale: int = getattr(settings, self.scaled_by) if self.scaled_by else 1
        return self.times * scale

    def spend(self, who: object) -> None:
        """Count one use in the cache. A period starts with its first use."""
        key, now = self._key(who), time.time()
        start = cache.get_or_set(key, now, self.seconds) or now
        cache.add(f"{key}:{start}", 0, 2 * self.seconds)
        try:
            used = cache.incr(f"{key}:{start}")
        except ValueError:  # the cache has just lost it
            return
        if used > self.limit:
            raise self._refusal(retry_after=max(1, ceil(start + self.seconds - now)))

    def check(self, who: object) -> None:
        """Refuse what `spend` would, but count nothing."""
        key = self._key(who)
        if cache.get(f"{key}:{cache.get(key)}", 0) >= self.limit:
            raise self._refusal()

    def reset(self, who: object) -> None:
        cache.delete(self._key(who))

    def check_rows(self, rows: QuerySet[Any], made_at: str) -> None:
        """For an act that stores a row, which is then its count: it outlasts a restart, and Redis."""
        since = timezone.now() - timedelta(seconds=self.seconds)
        if rows.filter(**{f"{made_at}__gt": since}).count() >= self.limit:
            raise self._refusal()

    def _key(self, who: object) -> str:
        # Hashed, since it may be an email, or any text that was typed.
        return f"rate:{self.name}:{hashlib.sha256(str(who).encode(errors='replace')).hexdigest()}"

    def _refusal(self, retry_after: int = 0) -> Refusal:
        figures = {"limit": self.limit, "minutes": self.seconds // MINUTE, "seconds": self.seconds}
        return Refusal(self.code, str(self.wording) % figures, retry_after=retry_after)


def too_often_page(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    response = render(request, "429.html", {"limit": refusal.message}, status=429)
    if refusal.retry_after:
        response["Retry-After"] = refusal.retry_after
    return response
