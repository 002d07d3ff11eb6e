"""What the rules refuse, as the site refuses it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext

from common.refusals import Refusal
from games.rules.errors import RuleError


@contextmanager
def refusing_as(code: str) -> Iterator[None]:
    """Turn what the rules refuse into a refusal in the caller's language."""
    try:
        yield
    except RuleError as error:
        raise Refusal(code, error.translated(gettext)) from error
