"""How the site says no: a code for programs and a translated message for people."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext

from games.rules.errors import RuleError


class Refusal(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


@contextmanager
def refusing_as(code: str) -> Iterator[None]:
    """Turn what the rules refuse into a refusal in the caller's language."""
    try:
        yield
    except RuleError as error:
        raise Refusal(code, error.translated(gettext)) from error
