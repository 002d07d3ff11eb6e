"""Reads a file of records: a single one in any layout, or one a line."""

import json
from collections.abc import Iterator
from io import BufferedReader, TextIOWrapper
from typing import Any

from common.types import Json
from games.rules.errors import BadRecord
from games.rules.plain import quoted
from games.rules.verify import verify_record
from games.rules.wording import gettext_noop

#: The limit on one record. A file may hold any number of them.
MAX_RECORD_CHARACTERS = 20_000_000


def verify_records(file: BufferedReader) -> int:
    """How many records the file holds. Raises BadRecord with the first thing that is wrong."""
    count = 0
    for line, record in _read_records(file):
        try:
            verify_record(record)
        except BadRecord as error:
            raise _at(line, error) from error
        count += 1
    if not count:
        raise BadRecord(gettext_noop("The file holds no record."))
    return count


def _read_records(file: BufferedReader) -> Iterator[tuple[int | None, object]]:
    """Each record with the number of its line, or None if it is spread over the whole file."""
    # Only names go beyond ASCII, and nothing depends on them, so an editor's legacy encoding is harmless.
    text = TextIOWrapper(file, encoding=json.detect_encoding(file.peek(4)[:4]), errors="replace")
    first = True
    for number, line in enumerate(iter(lambda: text.readline(MAX_RECORD_CHARACTERS + 1), ""), start=1):
        if line.isspace():
            continue
        try:
            record = _parse(line.rstrip("\n"), first_line=number)
        except _NotJson:
            if not first:
                raise
            yield None, _parse(line + text.read(MAX_RECORD_CHARACTERS), first_line=number)
            return
        yield number, record
        first = False


class _NotJson(BadRecord):
    """Text that may yet be the start of a record."""


def _parse(text: str, *, first_line: int) -> object:
    if len(text) > MAX_RECORD_CHARACTERS:
        raise BadRecord(
            gettext_noop("A record may have at most %(most)s characters."), most=MAX_RECORD_CHARACTERS
        )
    try:
        # Joining files leaves their byte order marks at the starts of lines.
        return json.loads(text.removeprefix("\ufeff"), object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise _NotJson(
            gettext_noop("Line %(line)s, column %(column)s: not valid JSON (%(problem)s)."),
            line=first_line + error.lineno - 1,
            column=error.colno,
            problem=error.msg,
        ) from error
    except (RecursionError, ValueError) as error:
        problem = BadRecord(gettext_noop("The JSON is nested too deeply, or has too long a number."))
        raise _at(first_line, problem) from error
    except BadRecord as error:
        raise _at(None if "\n" in text else first_line, error) from error


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    """Readers disagree on which of two equal keys counts, so a record with both proves nothing."""
    keys: Json = {}
    for key, value in pairs:
        if key in keys:
            raise BadRecord(gettext_noop("An object has the key %(key)s twice."), key=quoted(key))
        keys[key] = value
    return keys


def _at(line: int | None, error: BadRecord) -> BadRecord:
    if line is None:
        return BadRecord(error.template, **error.values)
    return BadRecord(gettext_noop("Line %(line)s: %(problem)s"), line=line, problem=error)
