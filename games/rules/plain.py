"""Plain JSON values, in which Python would take `true` for 1 and share what it should copy."""

from typing import Any, TypeGuard, TypeVar

T = TypeVar("T")


def is_int(value: object) -> TypeGuard[int]:
    return type(value) is int


def same(given: object, expected: object) -> bool:
    """Equality that tells 1 from `true` and from 1.0."""
    if isinstance(given, list) and isinstance(expected, list):
        return len(given) == len(expected) and all(map(same, given, expected))
    return type(given) is type(expected) and given == expected


def copied(value: T) -> T:
    """A deep copy, several times as fast as `copy.deepcopy`: every view and event takes one."""
    copy: Any = value
    if type(value) is dict:
        copy = {key: copied(item) for key, item in value.items()}
    elif type(value) is list:
        copy = [copied(item) for item in value]
    return copy  # type: ignore[no-any-return]
