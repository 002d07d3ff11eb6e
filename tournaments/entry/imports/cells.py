"""What a cell holds, told from its text alone: a name, a pair, a way to reach someone, or talk."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import pairwise

from accounts.names import fold
from tournaments.entry.imports.sheet import tidy, value_of

_MAIL = r"(?:mailto:)?(?<![\w.+-])[\w.+-]+(?:@[\w-]{4,}| ?@ ?[\w-]+(?=\.\w))(?:[.,]\w+)*"
# Seven digits or more, but for a span of years. A spreadsheet may have made 6,00111E+08 of them.
_PHONE = (
    r"(?<!\d)(?!(?:19|20)\d\d ?- ?20\d\d(?!\d))\(?\+?\d(?:[ .()\u2010-\u2015-]{0,3}\d){6,}(?:[A-Z]\b)?"
    r"|\d[.,]\d+E\+?(?:0?[89]|1\d)"
)
_LABEL = r"\b(?:tel[eé]fono|tel|tl?fn?o?|m[oó]vil|cel|phone|whatsapp|e-?mail|mail|correo)\b[.: ]*"
_CONTACT = re.compile(rf"[ ,;:/|(<\u2013-]{{0,4}}(?:{_LABEL})?(?:{_MAIL}|{_PHONE})[)>]?", re.IGNORECASE)
_EMOJI = re.compile("[\u2190-\u21ff\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff\ufe0f\u200d]")
_KEYCAPS = re.compile("^((?:\\d\ufe0f?\u20e3|\U0001f51f)+)[-.) ]*")
_NUMBER = re.compile(r"#?(\d{1,3}) ?(?:[.ºª]-|\)|\.(?![\dºª])|[-\u2013:](?= |$)) ?")
# "1 Ana" and "1-Ana" are numbered only in a list that counts, or "7 de Oros" would be.
_BARE_NUMBER = re.compile(
    r"(?:#|(?:pareja|equipo) (?=\d+ ?:))?(\d{1,3})(?![\d/]|[:.,]\d)[-.ºª°):\u2013 ]*", re.I
)
_BULLET = re.compile(r"[-•·‣\u2043\u2013—]+ ?|[*+>] ")
_EMPHASIS = re.compile(r"(?<!\w)(\*\*?|_)([^\s*_][^*_]*)\1(?!\w)")
# A slash parts a pair, but not in "Quinta 85/86" or "</b>".
_SLASH = re.compile(r"(?<![\d<])/|(?<=\d)/(?!\d)")
# The surer signs first, since "Ortega y Gasset - Ana" has two.
_PAIR_SIGNS = [re.compile(sign, re.I) for sign in (r"[&+]| [-\u2013—] ", " (?:y|and|eta|con|amb) ", " [ei] ")]
_NAMED_PAIR = re.compile(r"([^:(]+)(?::(.+)|\((.+)\))")
_PARTICLES = {"de", "del", "la", "las", "los", "y", "i", "e", "da", "do", "dos", "van", "von"}
_TALK = re.compile(
    r"\d:\d\d|\d ?(?:h|euros?|pesos)\b|[€$]|\d/\d+/\d|https?:|www\.|[:?!]$|👇|(?:\S+ ){11}"
    r"|\b(?:torneo|torneig|txapelketa|tournament|campeonato|campionat|listado|lista|llista|list|zerrenda"
    r"|inscri\w+|apunt\w+|anad\w+|anot\w+|copi[ae]\w*|gracias|gracies|nos vemos|os esperamos"
    r"|thanks|hola|plazas|actualizad\w+|sign up"
    r"|(?:a|desde|hasta) las \d+|\d+ de (?:ene|feb|mar|abr|may|jun|jul|ago|sep|oct|nov|dic)\w*)\b"
    r"|^(?:notas?|notes?|fecha|lugar|hora|premios?|organiza|fuente|source) ?:"
)
_ASIDE = re.compile(
    r"\b(?:pagad[oa]s?|paid|pendiente|confirm\w+|llega\w*|falta|busc[ao]|sin pareja|baja|reservas?"
    r"|suplentes?|no (?:viene|puede)|quizas?|libre|vacante)\b| \+ ?1$|❌|\?|^~.*~$"
    r"|^(?:grupo|group|categoria|turno) (?:\w|\d+)$"
)
_GARBLED = re.compile(
    r"[ƒµœŒþÞðÐ\u02c6\u02dc\u0131ûÛùÙ]|Õ(?!E)|ç[b-df-hj-np-tv-z]|\w[?¡¿ºª°…“”\u2018\u2013—]\w|(?<!\S)[”…]|[A-Z]…"
    r"|(?<![lL])\u2019(?!s\b)[a-z]|¡[A-Z]+\b(?!.*!)"
)
_USUAL_SIGNS = "¡¿·«»“”\u2018\u2019\u2013—…°\xb4€"


def without_contacts(text: str) -> str:
    rest = _CONTACT.sub(" ", text)
    return text if rest == text else tidy(rest).strip(" ,;:/|-\u2013")


def has_contact(text: str) -> bool:
    return bool(_CONTACT.search(text))


def counts(cells: Iterable[str]) -> bool:
    """Whether a 1 is followed by a 2."""
    numbers = (number_of(cell, counted=True) for cell in cells)
    return (1, 2) in pairwise(number for number in numbers if number is not None)


def number_of(cell: str, *, counted: bool) -> int | None:
    found = _numbering(_undecorated(cell), counted)
    return int(found[1]) if found else None


def has_bullet(cell: str) -> bool:
    return bool(_BULLET.match(cell) or _EMOJI.match(cell))


def name_in(cell: str, *, counted: bool = False) -> str:
    """Without its number, bullet, emoji, phone or mail address."""
    if (value := value_of(cell)) != cell:  # it was marked as text, to be read as it stands
        return without_contacts(value)
    text = _undecorated(cell)
    if mark := _numbering(text, counted) or _BULLET.match(text):
        text = text[mark.end() :]
    return text if text.strip("._-… ") else ""


def _undecorated(cell: str) -> str:
    text = _KEYCAPS.sub(lambda keys: re.sub(r"\D", "", keys[1].replace("🔟", "10")) + ") ", cell)
    return without_contacts(tidy(_EMOJI.sub(" ", _EMPHASIS.sub(r"\2", text))))


def _numbering(text: str, counted: bool) -> re.Match[str] | None:
    return _NUMBER.match(text) or (_BARE_NUMBER.match(text) if counted else None)


def players_in(name: str, *, pairs: bool) -> list[str]:
    """Only where pairs are expected is "Ramón y Cajal" two people."""
    for sign in [_SLASH, *(_PAIR_SIGNS if pairs else [])]:
        if len(parts := sign.split(name)) > 1:
            return [part.strip() for part in parts]
    return [name]


def team_and_players(name: str, *, pairs: bool) -> tuple[str, str]:
    """From "Los Ases: Ana y Luis" or "Los Ases (Ana / Luis)". Most names have no team."""
    found = _NAMED_PAIR.fullmatch(name)
    players = found and (found[2] or found[3])
    if found and players and [len(players_in(part, pairs=pairs)) for part in (found[1], players)] == [1, 2]:
        return found[1].strip(), players.strip()
    return "", name


def is_more_than_a_name(player: str, *, parted: bool) -> bool:
    """`parted` says that a word or a dash was taken to part them from their partner."""
    if parted:
        return bool(re.search(r"[,:(]", player) or any(sign.search(player) for sign in _PAIR_SIGNS))
    return player.count(",") > 1


def is_wording(cell: str) -> bool:
    """Not a number, a date, a phone, an address, a tick or a yes."""
    letters = "".join(filter(str.isalpha, fold(without_contacts(cell))))
    return letters not in ("", "x", "si", "no", "yes", "ok", "true", "false", "am", "pm", "amgmt", "pmgmt")


def is_full_name(cell: str) -> bool:
    words = [word for word in name_in(cell).split() if word not in _PARTICLES]
    return 2 <= len(words) <= 5 and all(word[0].isupper() for word in words)


def is_talk(cell: str) -> bool:
    """A title, a date, a price or a request, and hardly a name."""
    text = fold(cell).strip("*_ ")
    is_error = re.fullmatch(r"#\S+", text)  # a spreadsheet's, such as #REF!
    return not is_error and bool(_TALK.search(text) or _TALK.search(_undecorated(text)))


def has_aside(cell: str) -> bool:
    """As in "Ana (llega tarde)"."""
    return bool(_ASIDE.search(fold(cell)))


def is_garbled(name: str) -> bool:
    """What accents turn into when a file's encoding is mistaken: "JOSƒ", "MuÒoz", "Tom‡s"."""
    for before, letter, after in zip(f" {name}", name, f"{name[1:]} ", strict=False):
        if letter.isascii() or letter in f"{_USUAL_SIGNS}ºª" or _EMOJI.match(letter):
            continue
        if unicodedata.category(letter)[0] not in "LM" or (letter.isupper() and before.islower()):
            return True
        if letter.islower() and (after.isupper() or (before.isupper() and name[:-1].isupper())):
            return True
    return bool(_GARBLED.search(name))
