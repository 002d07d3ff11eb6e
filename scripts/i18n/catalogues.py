"""Read, write and compile the .po files. The wheel's build hook uses this too, so it needs only Babel."""

from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po, write_po

LOCALE = Path("config/locale")
LANGUAGE = "es"
# Django's own Spanish has three plural forms. Two are enough here: Python keeps each catalogue's rule when
# it merges them, and JavaScriptCatalog, which keeps only one rule, is given none of Django's catalogues.
HEADER = rb"""msgid ""
msgstr ""
"Language: es\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"

"""


class Unreadable(Exception):
    """A source file or a catalogue can't be parsed."""


class Place(NamedTuple):
    part: str
    domain: str

    @property
    def path(self) -> Path:
        return LOCALE / self.part / LANGUAGE / "LC_MESSAGES" / f"{self.domain}.po"


class Key(NamedTuple):
    """What gettext looks a message up by."""

    text: str
    context: str

    def __str__(self) -> str:
        return f"{self.text!r} ({self.context})" if self.context else repr(self.text)


Messages = dict[Key, Message]


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """A message's English or its translation: one form, or the singular and the plural."""
    return (text,) if isinstance(text, str) else tuple(text or ("",))


def key_of(message: Message) -> Key:
    return Key(forms(message.id)[0], message.context or "")


def is_translated(message: Message) -> bool:
    return all(form.strip() for form in forms(message.string)) and not message.fuzzy


def read(file: Path) -> Catalog:
    try:
        return read_po(BytesIO(file.read_bytes()), abort_invalid=True)
    except (PoFileError, ValueError) as error:
        raise Unreadable(f"{file}: {error}") from None


def files(root: Path, suffix: str = ".po") -> list[Path]:
    return sorted((root / LOCALE).glob(f"*/{LANGUAGE}/LC_MESSAGES/*{suffix}"))


def stored(root: Path) -> dict[Place, Messages]:
    return {
        Place(file.parents[2].name, file.stem): {
            key_of(message): message for message in read(file) if message.id
        }
        for file in files(root)
    }


def update(root: Path, wanted: dict[Place, Messages], parts: set[str]) -> None:
    """Rewrite these parts' catalogues. A string that is new to a part takes another part's translation."""
    before = stored(root)
    translated = {
        (key, forms(message.id)): message
        for messages in before.values()
        for key, message in messages.items()
        if is_translated(message)
    }
    for place in wanted.keys() | before.keys():
        if place.part not in parts:
            continue
        messages = wanted.get(place, {})
        for key, message in messages.items():
            english = forms(message.id)
            old = before.get(place, {}).get(key)
            if old is None or not any(forms(old.string)):
                old = translated.get((key, english), old)
            if old is not None:
                message.string = (
                    (*forms(old.string), "")[:2] if message.pluralizable else forms(old.string)[0]
                )
                message.user_comments = old.user_comments
                if old.fuzzy or forms(old.id) != english:
                    message.flags.add("fuzzy")
        write(root / place.path, messages)


def write(file: Path, messages: Messages) -> None:
    if not messages:
        file.unlink(missing_ok=True)
        file.with_suffix(".mo").unlink(missing_ok=True)
        return
    catalogue = Catalog()
    for key in sorted(messages):
        catalogue[messages[key].id] = messages[key]
    body = BytesIO()
    write_po(body, catalogue, width=0, no_location=True, omit_header=True)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(HEADER + body.getvalue().rstrip() + b"\n")


def compile_all(root: Path) -> None:
    for orphan in files(root, ".mo"):
        if not orphan.with_suffix(".po").exists():
            orphan.unlink()
    for file in files(root):
        catalogue = read(file)
        # Babel would stamp the time, and no two builds would be the same.
        catalogue.creation_date = datetime.fromtimestamp(0, UTC)
        compiled = BytesIO()
        write_mo(compiled, catalogue)
        file.with_suffix(".mo").write_bytes(compiled.getvalue())
