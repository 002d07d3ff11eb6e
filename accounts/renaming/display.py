"""Which display names a player may choose."""

import re
import unicodedata
from collections.abc import Iterable

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import HeldName, User
from accounts.models.users import NAME_TOO_ALIKE
from accounts.names import NAME_LENGTH, skeleton
from common.refusals import Refusal

PUNCTUATION = " .-_'·"
#: By the first word of Unicode's name for a letter. A name keeps to one of these.
ALPHABETS = (
    {"LATIN", "FEMININE", "MASCULINE"},  # the last two for "Mª" and "2º"
    {"GREEK"},
    {"CYRILLIC"},
    {"ARABIC"},
    {"HEBREW"},
    {"CJK", "HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "HANGUL"},
)
STAFF_WORDS = (
    *("admin", "administrator", "moderator", "staff", "support", "tapete"),
    *(
        "administrador",
        "administradora",
        "administración",
        "moderador",
        "moderadora",
        "moderación",
        "soporte",
    ),
)
GUEST_NAME = gettext_noop("Guest-%(number)s")
HIDDEN_NAME = gettext_noop("Player-%(number)s")

_reserved = {gettext_noop("Deleted player"), GUEST_NAME, HIDDEN_NAME}


def reserve(names: Iterable[str]) -> None:
    """For a higher part to keep its own names, such as its bots', from players in every language."""
    _reserved.update(names)


def tidy(typed: str) -> str:
    """As it is stored: with single spaces, plain apostrophes and hyphens, and nothing invisible."""
    spaced = re.sub("[\u2018\u2019\u02bc\u00b4`]", "'", re.sub("[\u2010-\u2014]", "-", typed))
    seen = "".join(letter for letter in spaced if unicodedata.category(letter) != "Cf")
    return " ".join(unicodedata.normalize("NFC", seen).split())


def check_display_name(user: User, name: str) -> None:
    """Of a tidy name. Only under `lock_names` does the answer stay true."""
    _check_spelling(name)
    if _is_reserved(user, name):
        raise Refusal(
            "name_taken", _("That name could be taken for the staff, a bot or a name that the site gives.")
        )
    if user.would_pass_as_another(name) or HeldName.is_held(name):
        raise Refusal("name_taken", str(NAME_TOO_ALIKE))


def _check_spelling(name: str) -> None:
    if len(name) > NAME_LENGTH:
        raise Refusal("too_long", _("A name can have at most %(most)s characters.") % {"most": NAME_LENGTH})
    letters = [each for each in name if each not in PUNCTUATION + "0123456789"]
    if not letters or not all(
        each.isalpha() and "FILLER" not in unicodedata.name(each, "") for each in letters
    ):
        raise Refusal(
            "invalid", _("Use letters, and if you like digits, spaces, dots, hyphens or apostrophes.")
        )
    used = {unicodedata.name(each, "").partition(" ")[0] for each in letters}
    if not any(used <= alphabet for alphabet in ALPHABETS):
        raise Refusal("invalid", _("Write the name in ordinary letters, all from one alphabet."))


def poses_as_staff(name: str) -> bool:
    return _has_any(name, STAFF_WORDS)


def _has_any(name: str, words: Iterable[str]) -> bool:
    """Whether the name, or a word in it, looks like one of these."""
    return bool({*map(skeleton, words)} & {*map(skeleton, [name, *re.findall(r"[^\W\d_]+", name)])})


def _is_reserved(user: User, name: str) -> bool:
    if (poses_as_staff(name) and not user.is_staff) or (_has_any(name, ["bot"]) and not user.is_bot):
        return True
    for language, _label in settings.LANGUAGES:
        with translation.override(language):
            for words in map(translation.gettext, _reserved):
                stem, number, _rest = words.partition("%(number)s")
                # In a skeleton, 0 and 1 are letters.
                if re.fullmatch(skeleton(stem) + (r"[\dol]{4,}" if number else ""), skeleton(name)):
                    return True
    return False
