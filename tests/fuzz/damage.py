"""Strategies that damage valid input a little, so that it gets past a parser's first checks.

What is damaged must be stored as it was sent, or get a known refusal and store nothing.
"""

import json
from copy import deepcopy
from dataclasses import dataclass

from hypothesis import strategies as st


@dataclass(frozen=True)
class Raw:
    """Goes into JSON as it stands, since Python could not write it."""

    text: str

    def __repr__(self):
        return f"Raw({self.text[:12]!r}, {len(self.text)} characters)"


AWKWARD_TEXT = [
    *("", " ", "\0", "a\0b", "\ud800", "a\udfffb", "\ufeff", "\u202e", "\x85", "\n", "%s", "%(x)s", "{0}"),
    *("²", "٣", "ǅ", "ß" * 60, "\ufdfa" * 40, "😀", "<b>", "=1+1", '"', "\\", "x" * 300),
    *("nan", "1e999", "9" * 400),
]
AWKWARD_VALUES = [
    *(None, True, False, 0, -1, 1.0, 0.5, 2**31, 2**63, -(2**63) - 1, 10**400, [], {}, [[]], [{}], [None]),
    *map(Raw, ("NaN", "Infinity", "-Infinity", "1e999", "-0", "9" * 3000, "9" * 5000, '{"a":1,"a":2}')),
    # Some that the JSON reader itself refuses, and some that it hands on to code with less stack left.
    *(Raw("[" * depth + "]" * depth) for depth in (5, 300, 900, 1900, 100_000)),
    *(Raw('{"a":' * depth + "1" + "}" * depth) for depth in (5, 600, 900)),
]

texts = st.sampled_from(AWKWARD_TEXT) | st.text(st.characters(exclude_categories=()), max_size=8)
values = st.sampled_from(AWKWARD_VALUES) | texts | st.integers(-2, 14)


def written(value):
    """JSON in ASCII, in which even a lone surrogate can travel."""
    if isinstance(value, Raw):
        return value.text
    if isinstance(value, list):
        return f"[{','.join(map(written, value))}]"
    if isinstance(value, dict):
        return f"{{{','.join(f'{json.dumps(key)}:{written(item)}' for key, item in value.items())}}}"
    return json.dumps(value)


def _slots(parent, path=()):
    for key in parent if isinstance(parent, dict) else range(len(parent)):
        kind = (*path, key if isinstance(parent, dict) else "item")
        yield kind, parent, key
        if isinstance(parent[key], dict | list):
            yield from _slots(parent[key], kind)


def _kinds_of_slot(holder):
    """All the moves of a record are one kind, or they would crowd out its other keys."""
    kinds = {}
    for kind, parent, key in _slots(holder):
        kinds.setdefault(kind, []).append((parent, key))
    return list(kinds.values())


def each_replacement(valid):
    """The text of a value with each awkward thing in each kind of slot, which chance alone may miss."""
    holder = [deepcopy(valid)]
    for (parent, key), *_ in _kinds_of_slot(holder):
        original = parent[key]
        for awkward in (*AWKWARD_TEXT, *AWKWARD_VALUES):
            parent[key] = awkward
            yield written(holder[0])
        parent[key] = original


@st.composite
def damaged_json(draw, valid, *, words=()):
    """The text of a value with up to three of its parts changed. `words` mean something to its reader."""
    holder = [deepcopy(valid)]
    known = st.sampled_from(words) if words else st.nothing()
    for _ in range(draw(st.integers(1, 3))):
        kinds = _kinds_of_slot(holder)
        parent, key = _one_of(draw, _one_of(draw, kinds[::-1]))
        match draw(st.sampled_from(["replace", "replace", "borrow", "wrap", "drop", "add"])):
            case "borrow":
                other, its_key = _one_of(draw, _one_of(draw, kinds))
                parent[key] = deepcopy(other[its_key])
            case "wrap":
                parent[key] = [parent[key]]
            case "drop" if parent is not holder:
                del parent[key]
            case "add" if parent is not holder:
                if isinstance(parent, list):
                    parent.insert(key, deepcopy(parent[key]))
                else:
                    parent[str(draw(known | texts))] = deepcopy(draw(known | values))
            case _:
                parent[key] = deepcopy(draw(known | values))
    return written(holder[0])


def _one_of(draw, items):
    return items[draw(st.integers(0, len(items) - 1))]


@st.composite
def spliced(draw, valid, pieces):
    """Text or bytes with up to four stretches cut out, repeated or replaced by one of `pieces`."""
    for _ in range(draw(st.integers(1, 4))):
        start = len(valid) - draw(st.integers(0, len(valid)))
        end = start + draw(st.sampled_from([0, 0, 1, 1, 2, 4, 20, len(valid)]))
        valid = (
            valid[:start] + draw(pieces | st.sampled_from([valid[:0], 2 * valid[start:end]])) + valid[end:]
        )
    return valid


noise = st.binary(min_size=1, max_size=4) | st.sampled_from(
    [b"\0", b"\xff\xff\xff\xff", b"\xef\xbb\xbf", b"\xff\xfe", b"\xed\xa0\x80", b"\n", b'"', b"\\"]
)


def check_wording(message):
    """A refusal can be sent or printed, and does not echo a huge input."""
    assert 0 < len(message.encode()) < 1500
    assert "\0" not in message
