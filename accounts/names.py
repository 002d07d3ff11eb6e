"""Which names a player may choose, and when two count as the same."""

import re
import unicodedata

NAME_LENGTH = 30


def is_well_formed(name: str) -> bool:
    # No "@", so that a name is never mistaken for an email address at the login.
    return len(name) <= NAME_LENGTH and re.fullmatch(r"[\w.-]+", name) is not None


def fold(name: str) -> str:
    """The name without case or accents: "José" and "JOSE" both give "jose"."""
    # Decomposing can yield capitals and folding can yield accents, so it is done on both sides.
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def without_name(text: str, name: str) -> str:
    """The text with "?" wherever it has the name as a word, whatever its case and accents."""
    bare = fold(name).strip(".-")
    return re.sub(r"\w(?:[\w.-]*\w)?", lambda word: "?" if fold(word[0]) == bare else word[0], text)
