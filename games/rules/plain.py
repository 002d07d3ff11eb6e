"""Plain JSON values, in which Python would take `true` for 1 and share what it should copy."""

import json
import marshal
from itertools import islice
from typing import Any, TypeGuard

_MAX_QUOTE = 40
_FORMAT_WITHOUT_SHARING = 2


def is_int(value: object) -> TypeGuard[int]:
    return type(value) is int


def same(given: object, expected: object) -> bool:
    """Equality that tells 1 from `true` and from 1.0."""
    if isinstance(given, list) and isinstance(expected, list):
        return len(given) == len(expected) and all(map(same, given, expected))
    return type(given) is type(expected) and given == expected


def copied(value: Any) -> Any:
    """A deep copy, many times as fast as `copy.deepcopy`: every view and event takes one."""
    if type(value) in (dict, list):
        return marshal.loads(marshal.dumps(value, _FORMAT_WITHOUT_SHARING))
    return value


def quoted(value: object) -> str:
    """A value from outside as JSON, cut to fit in a message however long or deep it is."""
    text = "".join(islice(json.JSONEncoder(default=repr).iterencode(value), _MAX_QUOTE + 1))
    return text if len(text) <= _MAX_QUOTE else f"{text[:_MAX_QUOTE]}…"
