"""Draws a two-sided round by score, for Swiss and lives.

In order of weight: no second bye, no rematch, the bye to the lowest-placed, no rematch forced later, close
scores, club mates apart, and the top half of each score against its bottom half.

The draw is a maximum-weight matching. Each entrant is offered the next six in line whom they have not met,
and that reach doubles until everyone has an opponent.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby, islice

import networkx as nx

from tournaments.formats.clubs import parted_tables
from tournaments.formats.pairing.lookahead import Pair, keeping_rounds_open
from tournaments.formats.pairing.meetings import Meetings, meetings_of
from tournaments.formats.snapshot import Round, Snapshot, Table

#: How many neighbours each entrant is offered at first. The matching's time grows with the edges.
_FIRST_REACH = 6


def paired_round(event: Snapshot, scores: Mapping[int, float], *, rounds_after: int = 0) -> Round:
    """Pair the entrants in `scores`, which is in the order of the standings."""
    met = meetings_of(event)
    seeds = {entrant.id: entrant.seed for entrant in event.entrants}
    byes_had = Counter(entrant for round_ in event.rounds for entrant in round_.byes)
    by_score = sorted(scores, key=lambda entrant: (-scores[entrant], seeds[entrant]))

    draws = []
    for bye in _bye_candidates(list(scores), byes_had):
        line = _lined_up([entrant for entrant in by_score if entrant != bye], scores)
        pairs = _matched(line, scores, met)
        draws.append((sum(met[one][other] for one, other in pairs), bye, line, pairs))
        if not draws[-1][0]:
            break
    rematches, bye, line, pairs = min(draws, key=lambda draw: draw[0])
    pairs = [(one, other) for one, other in parted_tables(event, pairs, scores, met)]
    if not rematches:
        pairs = keeping_rounds_open(pairs, line, bye, met, byes_had, rounds_after)

    rank = {entrant: index for index, entrant in enumerate(by_score)}
    seated = sorted(sorted((rank[one], rank[other])) for one, other in pairs)
    tables = []
    for one, other in ((by_score[high], by_score[low]) for high, low in seated):
        tables.append(Table(entrants=(one, other), remark="rematch" if met[one][other] else ""))
    return Round(number=len(event.rounds) + 1, tables=tuple(tables), byes=() if bye is None else (bye,))


def _bye_candidates(placed: Sequence[int], byes_had: Counter[int]) -> Sequence[int | None]:
    if len(placed) % 2 == 0:
        return [None]
    fewest = min(byes_had[entrant] for entrant in placed)
    return [entrant for entrant in reversed(placed) if byes_had[entrant] == fewest]


def _lined_up(by_score: Sequence[int], scores: Mapping[int, float]) -> list[int]:
    """The field in a line in which the ideal opponents are first and second, third and fourth, and so on."""
    line: list[int] = []
    for _, level in groupby(by_score, key=scores.__getitem__):
        group = list(level)
        if len(line) % 2:
            line.append(group.pop(0))
        half = len(group) // 2
        for pair in zip(group[:half], group[half : 2 * half], strict=True):
            line += pair
        line += group[2 * half :]
    return line


def _matched(line: Sequence[int], scores: Mapping[int, float], met: Meetings) -> list[Pair]:
    ideal = list(zip(line[::2], line[1::2], strict=True))
    if not any(met[one][other] for one, other in ideal):
        return ideal
    reach = _FIRST_REACH
    while True:
        matching = nx.min_weight_matching(_graph(line, scores, met, reach))
        if 2 * len(matching) == len(line):
            return [(line[one], line[other]) for one, other in matching]
        reach *= 2


def _graph(line: Sequence[int], scores: Mapping[int, float], met: Meetings, reach: int) -> "nx.Graph[int]":
    """Joins each position to the next `reach` not yet met, or to all once the reach spans the line."""
    size = len(line)
    # Whole numbers keep the matching exact. Each cost outweighs any sum of the lesser ones.
    level = [round(scores[entrant] * 100) for entrant in line]
    gap_cost = size * size
    rematch_cost = size * gap_cost * (level[0] - level[-1] + 1) ** 2
    graph: nx.Graph[int] = nx.Graph()
    for one in range(size):
        times = met[line[one]]
        offered = (other for other in range(one + 1, size) if reach >= size or not times[line[other]])
        for other in islice(offered, reach):
            cost = times[line[other]] * rematch_cost + (level[one] - level[other]) ** 2 * gap_cost
            graph.add_edge(one, other, weight=cost + other - one)
    return graph
