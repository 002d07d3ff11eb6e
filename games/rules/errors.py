"""What the rules refuse. Malformed and illegal are different errors."""

from collections.abc import Callable
from functools import partial


class RuleError(Exception):
    """A refusal that keeps its English text and values apart, so that the site can translate it."""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template % values)
        self.template = template
        self.values = values

    def __reduce__(self) -> tuple[Callable[[], "RuleError"], tuple[()]]:
        """So that it can be raised in one process and translated in another."""
        return partial(type(self), self.template, **self.values), ()

    def translated(self, gettext: Callable[[str], str]) -> str:
        """The message in another language, with any error that it quotes."""
        return gettext(self.template) % {
            name: value.translated(gettext) if isinstance(value, RuleError) else value
            for name, value in self.values.items()
        }


class BadOptions(RuleError):
    """An unknown game or option, or a value out of range."""


class MalformedMove(RuleError):
    """Not a move of this game in any position."""


class IllegalMove(RuleError):
    """A well-formed move that this position does not allow."""


class BadRecord(RuleError):
    """A match record that can't be read, or that the rules and its own seed contradict."""
