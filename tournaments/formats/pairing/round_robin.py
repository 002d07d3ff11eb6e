"""Everyone plays everyone. A group plays it as a `Snapshot` of its own entrants and tables."""

from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Iterator
from operator import attrgetter

from tournaments.formats.pairing.meetings import available, meetings_of
from tournaments.formats.pairing.schedule import Schedule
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


def rounds_expected(event: Snapshot) -> int:
    return Schedule.of(event).matchdays


def next_round(event: Snapshot) -> Round | None:
    return next(rounds_to_come(event), None)


def rounds_to_come(event: Snapshot) -> Iterator[Round]:
    """The matchdays that are not drawn yet, but for any in which withdrawals have left no table."""
    schedule, everyone, field = Schedule.of(event), event.lined_up, set(available(event))
    number = len(event.rounds)
    for matchday in range(_matchday_reached(event, schedule) + 1, schedule.matchdays + 1):
        due = ((everyone[home], everyone[away]) for home, away in schedule.pairs(matchday))
        if pairs := [pair for pair in due if field.issuperset(pair)]:
            number += 1
            resting = field.difference(*pairs)
            yield Round(
                number=number,
                tables=tuple(Table(entrants=pair) for pair in pairs),
                byes=tuple(entrant for entrant in everyone if entrant in resting),
            )


def _matchday_reached(event: Snapshot, schedule: Schedule) -> int:
    """It is past the last round's number if a matchday was skipped."""
    lines = {entrant: line for line, entrant in enumerate(event.lined_up)}
    reached = 0
    for each in event.rounds:
        if each.tables:
            days = schedule.meetings(*(lines[entrant] for entrant in each.tables[0].entrants))
            reached = next((day for day in days if day > reached), max(days, default=reached))
    return reached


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
    schedule = Schedule.of(event)
    return {
        entrant
        for line, entrant in enumerate(event.lined_up)
        if entrant in left and 2 * played[entrant] < schedule.matches_of(line)
    }


def forfeits(event: Snapshot) -> Iterator[tuple[int, int, int]]:
    """The matchday, the winner and the leaver of each match that is never drawn because one side has left.

    They count, or only a leaver's early opponents could gain from them.
    """
    left = {each.id: each.last_round for each in event.entrants if each.last_round is not None}
    if not left:
        return
    schedule, met = Schedule.of(event), meetings_of(event)
    lines = {entrant: line for line, entrant in enumerate(event.lined_up)}
    for leaver, last_round in left.items():
        for other in lines:
            if other not in left or left[other] > last_round:
                for matchday in schedule.meetings(lines[leaver], lines[other])[met[leaver][other] :]:
                    yield matchday, other, leaver


def _add_forfeits(event: Snapshot, results: RoundResults) -> None:
    win = points_by_place(event.plan)[0]
    for matchday, winner, leaver in forfeits(event):
        insort(results[winner], RoundResult(matchday, Kind.WALKOVER, win, (leaver,)), key=attrgetter("round"))
