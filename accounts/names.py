"""How a name may be written, and when two count as the same."""

# ruff: noqa: RUF001

import re
import unicodedata

NAME_LENGTH = 30

# Each Latin letter, and those of Greek, Cyrillic, Armenian, Cherokee and Lisu that are drawn like it.
_DRAWN_LIKE = {
    "a": "аαɑᎪꓮ",
    "b": "вьβƅᏴꓐ",
    "c": "сςᏟꓚ",
    "d": "ԁðᎠꓓ",
    "e": "еєεəǝɛᎬꓰ",
    "f": "ϝꓝ",
    "g": "ԍցᏀꓖ",
    "h": "нһΗհᎻꓧ",
    "j": "јϳᎫꓙ",
    "k": "кκĸᏦꓗ",
    "l": "iI1іӏιɩǀǃᏞꓡꓲ",
    "m": "мΜᎷꓟ",
    "n": "пΝηոŋꓠ",
    "o": "0оοσօꓳ",
    "p": "рρþᏢꓑ",
    "q": "ԛզ",
    "r": "гᎡᏒꓣ",
    "s": "ѕᏚꓢ",
    "t": "тτᎢꓔ",
    "u": "υμսʊꓴ",
    "v": "νѵᏙꓦ",
    "w": "ԝωшᎳꓪ",
    "x": "хχꓫ",
    "y": "уүΥγꓬ",
    "z": "ζᏃꓜ",
    "ae": "æ",
    "oe": "œ",
}
_AS_LATIN = str.maketrans({twin: latin for latin, twins in _DRAWN_LIKE.items() for twin in twins})
# Unicode's names tell the rest: "ø" is O WITH STROKE, and there are a DOTLESS I and a SMALL CAPITAL A.
_LATIN_VARIANT = re.compile(r"LATIN .*?LETTER (?:\w+ )*?([A-Z])(?: .*)?")


def is_well_formed(name: str) -> bool:
    # No "@", so that a name is never mistaken for an email address at the login.
    return len(name) <= NAME_LENGTH and re.fullmatch(r"[\w.-]+", name) is not None


def fold(name: str) -> str:
    """The name without case or accents: "José" and "JOSE" both give "jose"."""
    # Decomposing can yield capitals and folding can yield accents, so it is done on both sides.
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def skeleton(name: str) -> str:
    """What is left of a name at a glance. Two names with one skeleton can pass for each other.

    It has no case, accents, spaces, punctuation or invisible characters, and look-alikes are one letter.
    Users' rows store it, so a change here needs a migration that works theirs out again.
    """
    # Some capitals are drawn like one Latin letter and their small letters like another, so these go first.
    letters = fold(unicodedata.normalize("NFKD", name).translate(_AS_LATIN))
    bare = "".join(map(_plain, letters)).translate(_AS_LATIN)
    return bare.replace("rn", "m").replace("vv", "w") or name


def _plain(letter: str) -> str:
    described = unicodedata.name(letter, "")
    if not letter.isalnum() or described.startswith("MODIFIER") or described.endswith("FILLER"):
        return ""
    variant = _LATIN_VARIANT.fullmatch(described)
    return variant[1].lower() if variant else letter


def without_name(text: str, name: str) -> str:
    """The text with "?" wherever it has the name as whole words, whatever its case and accents."""
    word = r"\w(?:[\w.-]*\w)?"
    wanted, words = re.findall(word, fold(name)), list(re.finditer(word, text))
    folded, pieces, done = [fold(each[0]) for each in words], [], 0
    for index, first in enumerate(words):
        if wanted and first.start() >= done and folded[index : index + len(wanted)] == wanted:
            pieces += [text[done : first.start()], "?"]
            done = words[index + len(wanted) - 1].end()
    return "".join(pieces) + text[done:]
