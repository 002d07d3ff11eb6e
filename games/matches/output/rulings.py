"""Lets the higher part that arranged a match say that it counts another result, for the match's pages."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from games.matches.models import Match


@dataclass(frozen=True, slots=True, kw_only=True)
class Ruling:
    """In the reader's language. The match's own result and ratings stay as they were."""

    #: Who won, for a match that was cut short and so has no winner of its own.
    headline: str = ""
    #: What counts instead, and who decided.
    text: str


#: Given scheduled matches that are over, it answers by their ids.
Source = Callable[[Sequence[Match]], Mapping[str, Ruling]]

_sources: list[Source] = []


def source(find: Source) -> Source:
    _sources.append(find)
    return find


def rulings_on(matches: Iterable[Match]) -> dict[str, Ruling]:
    if not (fixtures := [match for match in matches if match.is_fixture and match.is_over]):
        return {}
    return {match_id: ruling for find in _sources for match_id, ruling in find(fixtures).items()}


def ruling_on(match: Match) -> Ruling | None:
    return rulings_on([match]).get(match.pk)
