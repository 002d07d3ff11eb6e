"""What a column's title says that it holds, word by word, and which row is the header."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from accounts.names import fold
from tournaments.entry.imports.cells import has_contact
from tournaments.entry.imports.mapping import Role
from tournaments.entry.imports.sheet import SheetRow, tidy

#: How many rows with something in them are searched for the header.
SEARCHED = 20

# In Spanish, English, Catalan, Galician and Basque, without case or accents.
_SENSES = {
    "name": r"nombres?|names?|noms?|nomes?|izen(a|ak)?|llamas?|llamais",
    "person": r"[jx][uo]gador(a|e|s|as|es)?|players?|jokalari\w*|participante?s?|integrante?s?"
    r"|miembros?|members?|membres?|componentes?|concursantes?|inscrit[oa]?s?|apuntad[oa]s|entrants?"
    r"|personas?|partaide\w*|capitana?|captain|asistentes?|j|quien",
    "surname": r"apellidos?|surnames?|cognoms?|apelidos?|abizen\w*|deitur\w*",
    "partner": r"companer[oaex]|companya?|companeir[oa]|partners?|teammate"
    r"|(bikote|talde)?kide\w*|acompanante",
    "pair": r"parejas?|parell(a|es|as)|bikote(a|ak|aren)?|pairs?|duplas?",
    "team": r"equip(o|os|s|a)?|teams?|talde(a|ak|aren)?",
    "club": r"club(es|s|e)?|kluba|pena|penya|asociacion|associacio|sociedad|elkartea|entidad",
    "seed": r"seed(ing)?|cabeza|cap|serie|seriea?burua|siembra|sembrado",
    "1": r"1|uno|one|primer[oa]?|primeir[oa]|first|lehen\w*|paterno",
    "2": r"2|dos|two|segund[oa]|segona?|second|bigarren|materno",
    "3": r"[3-9]|tercer[oa]?|third",
    "number": r"n|no|num|numero|number|id|orden|zenbakia",
    "other": r"tel|telefon\w*|tl?fn?o?|movil|mobil|mobile|celular|phone|whatsapp|e?mail|correo|correu|posta"
    r"|contacto?|marca|timestamp|fecha|date|data|hora|time|dni|nif|edad|age|pag[oa]\w*|paid|cuota|importe"
    r"|notas?|notes?|observacion\w*|comentari\w*|comments?|direccion|address|localidad|pueblo|ciudad|city"
    r"|town|municipio|poblacion?|provincia|pais|country|puntos|points|usuario|username|firma|talla|alergias?",
    "and": r"y|i|e|and|eta",
    "your": r"tus?|teus?|teva|your",
    "with": r"con|amb|with",
    "": r"de|del|d|la|el|l|los|las|o|a|da|do|of|the|s|or|u|completos?|complet|full|given|pila|como"
    r"|vuestr[oa]|eres|sois|te|se|os"
    r"|cual|es|que|al|what|is|escribe|indica|juego|juegas|perteneces|representas?|lista|listado|er|ro",
}
_WORD = re.compile("|".join(f"({re.sub(r'[(]', '(?:', words)})" for words in _SENSES.values()))
_INCLUSIVE = re.compile(r"(?<=[a-z]{3})(?:[/(-](?:a|as|es|ra)\b\)?)")
_GLUED = re.compile(r"(first|last|full|team|player|de)(?=name|serie)|(cabeza)(?=de)")


@dataclass(frozen=True, slots=True)
class Heading:
    #: None if the title says nothing that is known.
    role: Role | None = None
    #: Every word was understood.
    sure: bool = False
    senses: frozenset[str] = frozenset()

    @property
    def names(self) -> bool:
        return self.role in (Role.NAME, Role.PARTNER, Role.TEAM)

    @property
    def numbered(self) -> bool:
        return bool(self.senses & {"1", "2", "3"})


@dataclass(frozen=True, slots=True)
class Header:
    row: SheetRow
    headings: list[Heading]

    @property
    def known(self) -> int:
        return sum(heading.sure for heading in self.headings)

    @property
    def is_likely(self) -> bool:
        """By itself, "Player 1" is somebody's name."""
        plain = any(each.names and each.sure and not each.numbered for each in self.headings)
        useful = any(each.role not in (None, Role.IGNORE, Role.CLUB) for each in self.headings)
        enough = plain or (useful and self.known > 1)
        return enough and not any(has_contact(cell[:100]) for cell in self.row.cells)


def header_of(row: SheetRow) -> Header:
    return Header(row, [heading_of(cell) for cell in row.cells])


def find_header(rows: Iterable[SheetRow]) -> Header | None:
    """The first of the rows that name the most columns."""
    likely = (header for header in map(header_of, rows) if header.is_likely)
    return max(likely, key=lambda header: (header.known, len(header.row.filled) > 1), default=None)


def heading_of(title: str) -> Heading:
    if not title or re.search(r"[;|\t]", title.strip()):
        return Heading()
    text = _INCLUSIVE.sub("", fold(tidy(title[:150]).replace("º", " ").replace("ª", " ")).replace("r@", "ro"))
    text = re.sub(r"(?:last|family) name", "surname", _GLUED.sub(r"\g<0> ", text)).replace(
        "first name", "name"
    )
    text = re.sub(r"(?<=\w )[ab]$", lambda letter: str(" ab".index(letter[0])), text)
    # What stands in brackets may help, but need not be understood.
    outside = _senses(re.sub(r"\(.*", "", text))
    senses = frozenset(outside | (_senses(text) & {"person", "partner", "1", "2"} if outside else set()))
    role = _role(senses)
    is_mixed = senses >= {"club", "other"}  # "Peña o pueblo"
    return Heading(role, role is not None and "?" not in senses and not is_mixed, senses)


def _senses(text: str) -> set[str]:
    found = (_WORD.fullmatch(word) for word in re.findall(r"[^\W\d_]+|\d+", text))
    return {list(_SENSES)[word.lastindex - 1] if word and word.lastindex else "?" for word in found}


def _role(senses: frozenset[str]) -> Role | None:
    numbered = senses & {"1", "2", "3"}
    person = senses & {"name", "person"}
    second = "partner" in senses or senses >= {"your", "pair"} or "with" in senses
    rules = [
        ("other" in senses and "club" not in senses and not senses >= {"name", "and"}, Role.IGNORE),
        ("seed" in senses, Role.SEED),
        ("number" in senses and not numbered, Role.IGNORE),
        ("club" in senses, Role.CLUB),
        ("surname" in senses and not senses & {"name", "and"}, Role.SURNAME),
        (second or (person and "2" in senses), Role.PARTNER),
        ("person" in senses or (person and numbered), Role.NAME),
        (senses & {"pair", "team"} and not numbered, Role.TEAM),
        (person, Role.NAME),
    ]
    return next((role for applies, role in rules if applies), None)
