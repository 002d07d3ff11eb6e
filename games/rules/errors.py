"""What the rules refuse. Malformed and illegal are different errors."""


class RuleError(Exception):
    """A refusal that keeps its English text and values apart, so that the site can translate it."""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template % values)
        self.template = template
        self.values = values


class BadOptions(RuleError):
    """An unknown game or option, or a value out of range."""


class MalformedMove(RuleError):
    """Not a move of this game in any position."""


class IllegalMove(RuleError):
    """A well-formed move that this position does not allow."""
