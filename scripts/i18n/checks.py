"""What can be wrong with the catalogues. Messages are compared, so order and line wrapping don't matter."""

import re
from collections.abc import Iterator

from babel.messages.catalog import Message

from i18n.catalogues import Key, Messages, Place, forms, is_translated

PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[-+#0]*\d*(?:\.\d+)?[sdifr%]|\{[\w.]*(?:[!:][^{}]*)?\}")


def problems(wanted: dict[Place, Messages], stored: dict[Place, Messages]) -> Iterator[str]:
    for place in sorted(wanted.keys() | stored.keys()):
        needed, present = wanted.get(place, {}), stored.get(place, {})
        if not needed and not present:
            yield f"{place.path}: empty catalogue"
        for key in sorted(needed.keys() | present.keys()):
            if fault := fault_of(needed.get(key), present.get(key)):
                yield f"{place.path}: {fault}: {key}"
    yield from disagreements(stored)


def fault_of(needed: Message | None, present: Message | None) -> str | None:
    if needed is None:
        return "stale"
    if present is None or forms(present.id) != forms(needed.id):
        return "missing"
    if present.fuzzy:
        return "fuzzy"
    english, translation = forms(present.id), forms(present.string)
    if not is_translated(present) or len(translation) != len(english):
        return "untranslated"
    # A singular may name the count where the English spells it out, as in "one card".
    for original, translated in zip(english, translation, strict=True):
        if placeholders(translated) not in (placeholders(original), placeholders(english[-1])):
            return "mismatched placeholders"
    return None


def placeholders(text: str) -> tuple[set[str], list[str], bool]:
    """The named ones, those that go by position, and whether a lone % would break the formatting."""
    found = [each for each in PLACEHOLDER.findall(text) if each != "%%"]
    named = {each for each in found if re.match(r"%\(|\{\w", each)}
    lone_percent = any(each.startswith("%") for each in found) and "%" in PLACEHOLDER.sub("", text)
    return named, [each for each in found if each not in named], lone_percent


def disagreements(stored: dict[Place, Messages]) -> Iterator[str]:
    """Django merges the catalogues of a domain, so one part's translation would show in the other."""
    first: dict[tuple[str, Key], tuple[Place, Message]] = {}
    for place, messages in stored.items():
        for key, message in messages.items():
            if is_translated(message):
                other_place, other = first.setdefault((place.domain, key), (place, message))
                if any(a != b for a, b in zip(forms(message.string), forms(other.string), strict=False)):
                    yield (
                        f"{place.path}: translated differently in {other_place.part}: {key} is "
                        f"{message.string!r} here and {other.string!r} there; agree, or give one a context"
                    )
