"""When two names count as the same."""

import unicodedata


def fold(name: str) -> str:
    """The name without case or accents: "José" and "JOSE" both give "jose"."""
    # Each step can undo the other for a few letters, so this is Unicode's "compatibility caseless" order.
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
