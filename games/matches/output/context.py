"""Lets the higher part that arranged a match say, on the table's page, what it is played for."""

from collections.abc import Callable
from dataclasses import dataclass

from games.matches.models import Match


@dataclass(frozen=True, slots=True, kw_only=True)
class MatchContext:
    name: str
    #: Which part of it this match is, such as "Round 2".
    stage: str
    url: str
    #: The label of the link to `url`.
    way_back: str


Source = Callable[[Match], MatchContext | None]

_sources: list[Source] = []


def source(find: Source) -> Source:
    _sources.append(find)
    return find


def context_of(match: Match) -> MatchContext | None:
    if not (match.is_fixture or match.shared_deal):
        return None
    return next((context for find in _sources if (context := find(match))), None)
