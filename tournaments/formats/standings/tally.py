"""Matches played, won, drawn and lost."""

from collections.abc import Iterable
from typing import NamedTuple

from tournaments.formats.standings.round_results import Kind, RoundResult

_MATCHES = (Kind.PLAYED, Kind.WALKOVER, Kind.ABSENT)


class Tally(NamedTuple):
    played: int
    won: int
    drawn: int
    lost: int

    def only(self, names: Iterable[str]) -> tuple[int, ...]:
        return tuple(getattr(self, name) for name in names)


def tally_of(results: Iterable[RoundResult]) -> Tally:
    """A walkover counts for both sides. A bye, a round missed and a void match count for nothing."""
    matches = [each for each in results if each.kind in _MATCHES]
    drawn, lost = sum([each.drawn for each in matches]), sum([each.lost for each in matches])
    return Tally(len(matches), len(matches) - drawn - lost, drawn, lost)
