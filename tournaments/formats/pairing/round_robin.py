"""Round robin, by the Berger tables. A group plays it as an `Event` of its own entrants and tables."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from tournaments.formats.pairing.meetings import available
from tournaments.formats.snapshot import Round, Snapshot, Standing, Table
from tournaments.formats.standings import head_to_head, tiebreaks
from tournaments.formats.standings.ranking import placed
from tournaments.formats.standings.round_results import (
    Kind,
    RoundResult,
    RoundResults,
    points_by_place,
    round_results_of,
    without_results_of,
)
from tournaments.formats.standings.tiebreaks import Figures

#: Each entrant's figures so far. The greater is the better.
Merits = dict[int, tuple[float, ...]]


def berger_rounds(entrants: int) -> int:
    return entrants - 1 + entrants % 2


def berger_pairs(entrants: Sequence[int], number: int) -> list[tuple[int, int]]:
    """Round `number` (from 1) for entrants in seed order. In an odd field, one of them is left out."""
    circle = berger_rounds(len(entrants))
    pivot = (number - 1) * (circle + 1) // 2 % circle
    pairs = [(pivot, circle) if number % 2 else (circle, pivot)] if circle < len(entrants) else []
    pairs += [((pivot + step) % circle, (pivot - step) % circle) for step in range(1, (circle + 1) // 2)]
    return [(entrants[first], entrants[second]) for first, second in pairs]


def _berger_number(one: int, other: int, entrants: int) -> int:
    """The round in which two positions (from 0) meet."""
    circle = berger_rounds(entrants)
    low, high = sorted((one, other))
    return (low + (low if high == circle else high)) % circle + 1


def rounds_expected(event: Snapshot) -> int:
    return berger_rounds(len(event.entrants))


def needs_winner(event: Snapshot, slot: str) -> bool:
    return False


def next_round(event: Snapshot) -> Round | None:
    """The next Berger round in which withdrawals have left a table."""
    everyone = event.lined_up
    field = set(available(event))
    reached = 0
    if latest := next((round_.tables[0] for round_ in reversed(event.rounds) if round_.tables), None):
        one, other = map(everyone.index, latest.entrants)
        reached = _berger_number(one, other, len(everyone))
    for number in range(reached + 1, rounds_expected(event) + 1):
        if pairs := [pair for pair in berger_pairs(everyone, number) if field.issuperset(pair)]:
            resting = field.difference(*pairs)
            return Round(
                number=len(event.rounds) + 1,
                tables=tuple(Table(entrants=pair) for pair in pairs),
                byes=tuple(entrant for entrant in everyone if entrant in resting),
            )
    return None


def standings(event: Snapshot) -> list[Standing]:
    """By points, the plan's tiebreaks and seed. Then come those who left early, and the disqualified."""
    results = round_results_of(event)
    early = early_leavers(event)
    _add_forfeits(event, results)
    results = without_results_of(early, results)
    points = tiebreaks.points(results)
    merits: Merits = {
        each.id: (not each.disqualified, each.id not in early, points[each.id].value)
        for each in event.entrants
    }
    breaks = {}
    for name in event.plan.league_tiebreaks:
        breaks[name] = _tiebreak(name, event, results, merits)
        merits = {each: merit + head_to_head.values(breaks[name][each]) for each, merit in merits.items()}
    order = sorted(event.entrants, key=lambda each: (merits[each.id], -each.seed), reverse=True)
    return placed(order, results, points, breaks)


def _tiebreak(name: str, event: Snapshot, results: RoundResults, merits: Merits) -> Figures:
    if name == "score_difference":
        return tiebreaks.score_difference(results)
    if name == "sonneborn_berger":
        return tiebreaks.Opposition(results, all_play_all=True).sonneborn_berger()
    level = defaultdict(list)
    for entrant, merit in merits.items():
        level[merit].append(entrant)
    figures: Figures = {}
    for rivals in level.values():
        figures |= head_to_head.direct_encounter(results, rivals, once=event.plan.simple_league)
    return figures


def early_leavers(event: Snapshot) -> set[int]:
    """Those who left having played under half of their matches. Their results count for nobody."""
    left = {each.id for each in event.entrants if each.last_round is not None}
    if not left or event.plan.simple_league:
        return set()
    played = Counter(
        entrant
        for each in event.rounds
        for table in each.tables
        if table.places and not table.absent
        for entrant in table.entrants
    )
    return {entrant for entrant in left if 2 * played[entrant] < len(event.entrants) - 1}


def _add_forfeits(event: Snapshot, results: RoundResults) -> None:
    """Whoever leaves forfeits their undrawn matches, or only their early opponents could gain from them."""
    left = {each.id: each.last_round for each in event.entrants if each.last_round is not None}
    if not left:
        return
    position = {entrant: index for index, entrant in enumerate(event.lined_up)}
    undecided = {
        frozenset(table.entrants) for each in event.rounds for table in each.tables if not table.places
    }
    win = points_by_place(event.plan)[0]
    for leaver, last_round in left.items():
        met = {result.opponents[0] for result in results[leaver]}
        for other in position.keys() - met:
            stayed_longer = other not in left or left[other] > last_round
            if stayed_longer and frozenset((leaver, other)) not in undecided:
                number = _berger_number(position[leaver], position[other], len(position))
                results[other].append(RoundResult(number, Kind.WALKOVER, win, (leaver,)))
    for own in results.values():
        own.sort()
