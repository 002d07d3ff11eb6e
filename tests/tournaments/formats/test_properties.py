"""Every format, over seeded random fields, with withdrawals, walkovers and corrections at random moments."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from tournaments.formats import catalog
from tournaments.formats.bracket import brackets
from tournaments.formats.corrections import corrected
from tournaments.formats.knockout.groups import Groups
from tournaments.formats.snapshot import MAX_ENTRANTS, Entrant, Format, Plan, Snapshot

SEEDS = range(25)
KINDS = [(kind, False) for kind in Format] + [(Format.SWISS, True), (Format.KNOCKOUT, True)]
NOBODY_GOES_OUT = (Format.SWISS, Format.ROUND_ROBIN)


class Evening:
    """A tournament in which anything may happen, and which checks itself after each thing that does."""

    def __init__(self, kind, larger, seed, size=None, corrections=8):
        self.random = random = Random(f"{kind} {larger} {seed}")
        table_size = random.randint(3, 6) if larger else 2
        plan = Plan(
            format=kind,
            table_size=table_size,
            lives=random.randint(1, 3),
            third_place=random.random() < 0.5,
            group_size=random.randint(3, 6),
            advancing=random.randint(1, table_size - 1 if larger else 3),
            difference_first=random.random() < 0.5,
        )
        size = size or random.randint(
            2, random.choice([6, 12] if kind is Format.ROUND_ROBIN else [6, 16, 40])
        )
        catalog.check(plan, size)
        ids = random.sample(range(1, 10_000), size)
        self.event = Snapshot(
            plan=plan, entrants=tuple(Entrant(id=key, seed=seed) for seed, key in enumerate(ids, 1))
        )
        #: The chance of each mishap at each step. It makes about as many in any size of field.
        self.trouble = random.choice([0.5, 2, 4]) / (size + 4)
        self.corrections_left, self.was_corrected = corrections, False

    def run(self):
        for _ in range(200):
            while waiting := self.tables(decided=False):
                self.enter_result(*self.random.choice(waiting))
                self.mishaps()
            if not (draw := catalog.next_round(self.event)):
                return self.event
            self.check_draw(draw)
            self.event = replace(self.event, rounds=(*self.event.rounds, draw))
            self.mishaps()
        pytest.fail("It never finishes.")

    def tables(self, *, decided):
        return [
            (each.number, index, table)
            for each in (self.event.rounds if decided else self.event.rounds[-1:])
            for index, table in enumerate(each.tables)
            if bool(table.places) == decided
        ]

    def gone(self):
        return {entrant.id for entrant in self.event.entrants if entrant.last_round is not None}

    def result(self, table):
        absent = tuple(entrant for entrant in table.entrants if self.random.random() < 0.1)
        present = [entrant for entrant in table.entrants if entrant not in absent]
        if catalog.needs_winner(self.event, table.slot):
            marks = self.random.sample(range(30), len(present))
        else:
            marks = self.random.choices(range(4), k=len(present))
        scores = tuple(marks[present.index(each)] if each in present else -1 for each in table.entrants)
        places = tuple(1 + sum(other > score for other in scores) for score in scores)
        return replace(table, places=places, scores=None if absent else scores, absent=absent)

    def enter_result(self, number, index, table):
        *earlier, last = self.event.rounds
        tables = (*last.tables[:index], self.result(table), *last.tables[index + 1 :])
        self.event = replace(self.event, rounds=(*earlier, replace(last, tables=tables)))

    def mishaps(self):
        if self.random.random() < self.trouble / 2:
            self.withdraw()
        if (
            self.corrections_left
            and self.random.random() < self.trouble
            and (played := self.tables(decided=True))
        ):
            self.corrections_left -= 1
            self.correct(*self.random.choice(played))

    def withdraw(self):
        leaver = self.random.choice(self.event.entrants)
        if leaver.last_round is None:
            left = replace(leaver, last_round=len(self.event.rounds), disqualified=self.random.random() < 0.3)
            entrants = tuple(left if each is leaver else each for each in self.event.entrants)
            self.event = replace(self.event, entrants=entrants)

    def correct(self, number, index, table):
        before, right = self.event, self.result(table)
        assert corrected(before, number, index, table).changes == ()
        correction = corrected(before, number, index, right)
        self.event, self.was_corrected = correction.event, True
        assert self.event.rounds[number - 1].tables[index] == right

        # The changes tell the whole story.
        expected = Counter((each.number, table) for each in before.rounds for table in each.tables)
        expected.subtract([(number, table)])
        expected.update([(number, right)])
        for change in correction.changes:
            assert change.round_number > number
            if change.before:
                assert before.rounds[change.round_number - 1].tables[change.table_index] == change.before
                expected.subtract([(change.round_number, change.before)])
            if change.after:
                assert change.after.places is None
                assert self.gone().isdisjoint(change.after.entrants)
                expected.update([(change.round_number, change.after)])
        assert (
            Counter((each.number, table) for each in self.event.rounds for table in each.tables) == expected
        )
        assert not (correction.changes and before.plan.format in NOBODY_GOES_OUT)
        assert self.event.rounds[-1].tables
        assert all(table.places for each in self.event.rounds[:-1] for table in each.tables)
        check_history(self.event)
        check_standings(self.event)

    def check_draw(self, draw):
        assert draw.number == len(self.event.rounds) + 1
        sizes = [len(table.entrants) for table in draw.tables]
        assert max(2, max(sizes) - 1) <= min(sizes) <= max(sizes) <= self.event.plan.table_size
        named = {*draw.byes, *(entrant for table in draw.tables for entrant in table.entrants)}
        assert (
            named
            == {row.entrant for row in catalog.standings(self.event) if row.out_in is None} - self.gone()
        )
        if self.event.plan.table_size > 2 and not self.was_corrected:
            assert not draw.byes


def check_history(event):
    """Nobody is in two places, and nobody plays on after the results have put them out."""
    plan = event.plan
    seeds = {entrant.id: entrant.seed for entrant in event.entrants}
    allowed = {Format.DOUBLE_KNOCKOUT: 2, Format.LIVES: plan.lives}.get(plan.format, 1)
    losses = Counter()
    for each in event.rounds:
        named = [*each.byes, *(entrant for table in each.tables for entrant in table.entrants)]
        assert len(named) == len(set(named))
        for table in each.tables:
            if plan.format in NOBODY_GOES_OUT or table.slot.isalpha() or table.slot == "T1.1":
                continue
            assert all(losses[entrant] < allowed for entrant in table.entrants)
            if table.places:
                order = sorted(zip(table.places, map(seeds.get, table.entrants), table.entrants, strict=True))
                going_on = min(plan.advancing, len(order) - 1)
                going_on = min(going_on, len(order) - len(table.absent))
                if plan.format is Format.DOUBLE_KNOCKOUT and not going_on:
                    losses.update(table.entrants)
                losses.update(entrant for *_, entrant in order[going_on:])
    return {entrant for entrant, lost in losses.items() if lost >= allowed}


def points_won(table, entrant):
    """From 1 for first down to 0 for last, with shared places averaged."""
    if entrant in table.absent:
        return 0
    places = dict(zip(table.entrants, table.places, strict=True))
    beaten = sum(
        1 if other in table.absent or place > places[entrant] else 0.5 * (place == places[entrant])
        for other, place in places.items()
        if other != entrant
    )
    return beaten / (len(places) - 1)


def matches_played(event):
    tables = (table for each in event.rounds for table in each.tables if table.places)
    present = (set(table.entrants) - set(table.absent) for table in tables)
    return Counter(entrant for each in present if len(each) > 1 for entrant in each)


def early_leavers(event):
    leagues = {
        Format.ROUND_ROBIN: lambda: [event],
        Format.GROUPS_KNOCKOUT: lambda: Groups(event).events.values(),
    }
    return {
        each.id
        for league in leagues.get(event.plan.format, list)()
        for each in league.entrants
        if each.last_round is not None and matches_played(league)[each.id] < (len(league.entrants) - 1) / 2
    }


def check_standings(event):
    rows = catalog.standings(event)
    assert sorted(row.entrant for row in rows) == sorted(entrant.id for entrant in event.entrants)
    assert [row.place for row in rows] == list(range(1, len(rows) + 1))
    points, early = Counter(), early_leavers(event)
    for each in event.rounds:
        points.update(each.byes if event.plan.format is Format.SWISS else ())
        for table in each.tables:
            if table.places and early.isdisjoint(table.entrants):
                points.update({entrant: points_won(table, entrant) for entrant in table.entrants})
    forfeits = event.plan.format is Format.ROUND_ROBIN and any(each.last_round for each in event.entrants)
    for row in rows:
        extra = row.points.value - points[row.entrant]
        assert extra == pytest.approx(max(0, round(extra)) if forfeits else 0, abs=1e-6)
        for figure in (row.points, *row.tiebreaks.values()):
            assert abs(figure.value - sum(term.value for term in figure.working if term.counted)) < 1e-6
    disqualified = {entrant.id for entrant in event.entrants if entrant.disqualified}
    assert {row.entrant for row in rows[len(rows) - len(disqualified) :]} == disqualified
    rows = rows[: len(rows) - len(disqualified)]
    played = matches_played(event)
    rows = [row for row in rows if played[row.entrant]]
    if event.plan.format in NOBODY_GOES_OUT:
        assert all(better.points.value >= worse.points.value for better, worse in pairwise(rows))
    return rows


def check_ending(evening):
    event = evening.run()
    out = check_history(event)
    rows = check_standings(event)
    played, everyone = matches_played(event), catalog.standings(event)
    # Only the last one in can be above them without a match.
    last_in = event.plan.format not in NOBODY_GOES_OUT and everyone[0].out_in is None
    unplayed = [row for row in everyone[last_in:] if not played[row.entrant]]
    assert all(row.place > max([0, *(each.place for each in rows)]) and not row.on_podium for row in unplayed)
    if event.plan.format in NOBODY_GOES_OUT:
        return
    still_in = [row.entrant for row in rows if row.out_in is None]
    assert still_in in ([], [row.entrant for row in rows[:1]])
    assert out.isdisjoint(still_in)
    nobody_came = any(table.absent == table.entrants for each in event.rounds for table in each.tables)
    assert still_in or last_in or evening.gone() or nobody_came
    if not evening.was_corrected:
        # A replayed table keeps its stage but takes a later round, so this holds only without corrections.
        assert all(better.out_in >= worse.out_in for better, worse in pairwise(rows[len(still_in) :]))
    boxed = [box for each in brackets(event) for column in each.columns for box in column.boxes if box.table]
    for box in boxed:
        assert event.rounds[box.round_number - 1].tables[box.table_index] == box.table
        assert tuple(seat.entrant for seat in box.seats) == box.table.entrants
    assert len(boxed) == sum("." in table.slot for each in event.rounds for table in each.tables)


@pytest.mark.parametrize(("kind", "larger"), KINDS)
def test_any_evening_finishes_and_adds_up(kind, larger):
    for seed in SEEDS:
        check_ending(Evening(kind, larger, seed))


@pytest.mark.parametrize(
    ("kind", "larger"),
    [
        (Format.KNOCKOUT, False),
        (Format.KNOCKOUT, True),
        (Format.DOUBLE_KNOCKOUT, False),
        (Format.GROUPS_KNOCKOUT, False),
    ],
)
def test_the_largest_knockouts_do_too(kind, larger):
    check_ending(Evening(kind, larger, 0, MAX_ENTRANTS, corrections=2))
