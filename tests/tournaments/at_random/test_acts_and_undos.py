"""Random acts and undos in every format and kind of event. UNDO_SEEDS=50 tries more and longer runs."""

import os
from contextlib import suppress
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from common.refusals import Refusal
from tests.tournaments.at_random.agreeing import check_all_agree, rows_of
from tests.tournaments.at_random.evening import Evening, NothingToDo
from tests.tournaments.at_random.weeks import Weeks
from tests.tournaments.building import fresh, league, make_tournament
from tests.tournaments.seasons.building import make_season
from tournaments.desk.undo.plan import UndoPlan
from tournaments.desk.undo.undoing import mark_of, undo
from tournaments.formats.snapshot import Format

pytestmark = pytest.mark.django_db

SEEDS = range(int(os.environ.get("UNDO_SEEDS", "1")))
TABLES = {
    "two": {"seats": 2},
    "pairs": {"seats": 4, "teams": True},
    "three": {"seats": 3},
    "four": {"seats": 4},
}
SETUPS = [
    *((each.value, "pairs" if each in (Format.LIVES, Format.KNOCKOUT) else "two") for each in Format),
    ("swiss", "three"),
    ("knockout", "four"),
]
#: The field, the table and the plan.
LEAGUES = [
    (3, "pairs", {"legs": 2, "play_off": 2}),
    (4, "two", {"play_off": 4}),
    (5, "two", {"rounds": 3}),
]


def in_a_season():
    season = make_season()
    return {"season": season, "organiser": season.organiser, "seeding": "lot"}


def standing_acts(tournament):
    return tournament.log.filter(journal__isnull=False, undone=False)


def take_back(tournament, entry):
    plan, logged = UndoPlan(fresh(tournament), entry), tournament.log.count()
    undo(
        tournament_id=tournament.pk,
        by=tournament.organiser,
        entry_id=entry.pk,
        reports_seen=mark_of(plan.reports),
    )
    assert (tournament.log.count(), tournament.log.first().undoes.undone) == (logged + 1, True)


def act_and_perhaps_undo(evening):
    tournament, act = evening.tournament, evening.any(evening.acts())
    before, last = rows_of(tournament), standing_acts(tournament).first()
    with suppress(Refusal, NothingToDo):
        act()
    if (entry := standing_acts(tournament).first()) == last:
        assert rows_of(tournament) == before or fresh(tournament).status == "draft", (
            f"{act} is not in the log"
        )
        return
    if entry.journal.cut_short:
        with pytest.raises(Refusal, match="It ended the match"):
            take_back(tournament, entry)
    elif entry.act in ("cancelled", "cut_short") or evening.rng.random() < 0.3:
        check_all_agree(tournament)
        take_back(tournament, entry)
        assert rows_of(tournament) == before, entry.act


def undo_an_earlier_act(evening):
    tournament = evening.tournament
    entry, before = evening.any(standing_acts(tournament)[:6]), rows_of(tournament)
    try:
        take_back(tournament, entry)
    except Refusal:
        assert rows_of(tournament) == before


def run(evening, steps, *, going_on):
    for _ in range(steps):
        chance, revision = evening.rng.random(), fresh(evening.tournament).revision
        if chance < 0.15:
            with suppress(NothingToDo):
                undo_an_earlier_act(evening)
        elif chance < 0.15 + going_on:
            with suppress(NothingToDo, Refusal):
                evening.go_on()
        else:
            act_and_perhaps_undo(evening)
        if fresh(evening.tournament).revision != revision:
            check_all_agree(evening.tournament)


def finish(evening):
    """Few runs get to the end by themselves, and only then does an event count in its season."""
    with suppress(Refusal):
        evening.finish_now()
    check_all_agree(evening.tournament)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("system", "table"), SETUPS)
def test_in_person(system, table, seed, make_user):
    rng = Random(f"{system} {table} {seed}")
    make_user()
    tournament = make_tournament(system, rng.randint(4, 7), options=TABLES[table], **in_a_season())
    at_first = rows_of(tournament)
    run(evening := Evening(tournament, rng), 26 + 30 * (seed % 2), going_on=0.08)
    finish(evening)

    # Last first, every act can be undone.
    for entry in standing_acts(tournament):
        take_back(tournament, entry)
    assert rows_of(tournament) == at_first
    check_all_agree(tournament)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("system", "table"), SETUPS)
def test_online(system, table, seed, make_user):
    rng = Random(f"online {system} {table} {seed}")
    people = [[make_user() for _ in range(2 if table == "pairs" else 1)] for _ in range(rng.randint(5, 7))]
    terms = {"options": TABLES[table] | {"target": 1}, "starts_at": timezone.now() + timedelta(hours=1)}
    tournament = make_tournament(system, people, online=True, break_seconds=0, **terms)
    evening = Evening(tournament, rng)
    run(evening, 2, going_on=0)
    with suppress(Refusal):
        evening.start()
    run(evening, 14 + 20 * (seed % 2), going_on=0.3)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("size", "table", "plan"), LEAGUES)
def test_league_with_real_cards(size, table, plan, seed):
    rng = Random(f"league {size} {seed}")
    event = league(size, started=False, options=TABLES[table], **in_a_season(), **plan)
    at_first, weeks = rows_of(event), Weeks(event, rng)
    weeks.meet_online = weeks.report
    run(weeks, 36 + 50 * (seed % 2), going_on=0.2)
    finish(weeks)

    # Its pauses go with its start, and some undos pause it too.
    for entry in standing_acts(event).exclude(act__in=["paused", "resumed"]):
        take_back(event, entry)
    assert rows_of(event) == at_first
    check_all_agree(event)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("size", "table", "plan"), LEAGUES)
def test_league_online_too(size, table, plan, seed, make_user):
    rng = Random(f"online league {size} {seed}")
    people = [[make_user() for _ in range(2 if table == "pairs" else 1)] for _ in range(size)]
    event = league(people, options=TABLES[table] | {"target": 1}, **plan)
    run(Weeks(event, rng), 30 + 50 * (seed % 2), going_on=0.35)
