from contextlib import contextmanager

from django.core.cache import cache
from django.db import transaction


@contextmanager
def undone():
    """So that each try meets the same database, and no rate limit."""
    cache.clear()
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
