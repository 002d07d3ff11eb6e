"""Online, whoever misses a round is not drawn again until they say that they are back."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from games.matches.output.notices import notices_for
from games.matches.play import leaving
from tests.tournaments import building
from tests.tournaments.engine.playing import GRACE, begin, come, match_of, wait
from tournaments.desk.undo.undoing import undo
from tournaments.engine import control, corrections, results
from tournaments.engine.advance import advance
from tournaments.engine.audit import problem_with
from tournaments.models import Table

pytestmark = pytest.mark.django_db

THREE_ROUNDS = {"format_options": {"rounds": 3}, "break_seconds": 0}


def play_round_without(tournament, absentee):
    """At each table the second seat resigns."""
    for table in building.open_tables(tournament):
        people = [seat.user for seat in table.match.seated]
        come(*(user for user in people if user != absentee))
        if absentee not in people:
            leaving.resign(match_id=table.match_id, user_id=people[1].pk)
    wait(GRACE + 1)
    advance(tournament.pk)


def drawn_in(tournament, number):
    return set(tournament.rounds.get(number=number).places.values_list("entrant__members__user", flat=True))


def say_back(client, user, tournament, **fields):
    client.force_login(user)
    return client.post(reverse("tournaments:back", args=[tournament.pk]), fields)


@pytest.mark.parametrize("system", ["swiss", "lives"])
def test_an_absentee_sits_out_until_one_tap(client, users, system):
    ana = users[0]
    tournament = begin(users[:4], system, **THREE_ROUNDS)
    play_round_without(tournament, ana)
    assert drawn_in(tournament, 2) == {user.pk for user in users[1:4]}
    [notice] = notices_for(ana)
    assert notice.accept_url == reverse("tournaments:back", args=[tournament.pk])

    for _ in range(2):
        say_back(client, ana, tournament)
    assert (notices_for(ana), tournament.log.filter(act="came_back").count()) == ([], 1)
    play_round_without(tournament, None)
    assert ana.pk in drawn_in(tournament, 3)
    assert problem_with(building.fresh(tournament)) is None


def test_nobody_is_called_away_once_it_is_over(client, users):
    tournament = begin(users[:4], "swiss", format_options={"rounds": 2}, break_seconds=0)
    standings = f"{tournament.get_absolute_url()}standings/"
    client.force_login(tournament.organiser)
    play_round_without(tournament, users[0])
    play_round_without(tournament, None)
    assert building.fresh(tournament).status == "finished"
    assert tournament.entrants.filter(away=True).exists()
    assert "Away" not in client.get(standings).text


def test_an_organiser_can_say_it_for_them_and_nobody_else_can(client, users):
    tournament = begin(users[:4], "swiss", **THREE_ROUNDS)
    play_round_without(tournament, users[0])
    away = tournament.entrants.filter(away=True)
    entrant = away.get().pk
    for user, named in [(users[1], entrant), (users[4], ""), (tournament.organiser, "x")]:
        assert say_back(client, user, tournament, entrant=named).status_code == 302
    assert away.exists()
    assert f'name="entrant" value="{entrant}"' in client.get(f"{tournament.get_absolute_url()}desk/").text
    say_back(client, tournament.organiser, tournament, entrant=entrant)
    assert not away.exists()


@pytest.mark.parametrize("comes_back", [True, False])
def test_with_too_few_left_it_waits_one_grace_and_then_ends(client, users, comes_back):
    tournament = begin(users[:2], "swiss", **THREE_ROUNDS)
    play_round_without(tournament, users[0])
    assert advance(tournament.pk) > timezone.now() + timedelta(seconds=1)
    assert (building.fresh(tournament).status, tournament.rounds.count()) == ("running", 1)
    if comes_back:
        say_back(client, users[0], tournament)
    else:
        Table.objects.update(decided_at=F("decided_at") - timedelta(seconds=GRACE))
    advance(tournament.pk)
    assert building.fresh(tournament).status == ("running" if comes_back else "finished")
    assert match_of(users[0]).is_over is not comes_back
    assert problem_with(building.fresh(tournament)) is None


def test_a_correction_that_says_that_they_came_brings_them_back(users):
    tournament = begin(users[:2], "swiss", **THREE_ROUNDS)
    play_round_without(tournament, users[0])
    assert tournament.entrants.filter(away=True).exists()
    corrections.correct(
        table_id=Table.objects.get().pk, by=tournament.organiser, outcome=results.Outcome((1, 2))
    )
    assert not tournament.entrants.filter(away=True).exists()


def test_whoever_lost_their_last_life_is_not_asked_back(users):
    tournament = begin(users[:4], "lives", format_options={"lives": 1}, break_seconds=0)
    play_round_without(tournament, users[0])
    assert tournament.entrants.filter(away=True).exists()
    assert notices_for(users[0]) == []


@pytest.mark.parametrize("system", ["swiss", "lives"])
def test_a_correction_that_brings_them_back_reopens_what_ended_for_want_of_them(users, system):
    tournament = begin(users[:2], system, **THREE_ROUNDS)
    play_round_without(tournament, users[0])
    Table.objects.update(decided_at=F("decided_at") - timedelta(seconds=GRACE))
    advance(tournament.pk)
    assert building.fresh(tournament).status == "finished"
    corrections.correct(
        table_id=Table.objects.get().pk, by=tournament.organiser, outcome=results.Outcome((1, 2))
    )
    assert problem_with(building.fresh(tournament)) is None
    assert building.fresh(tournament).status == "paused"


def test_nobody_stays_away_for_a_table_that_an_undo_reopens(users):
    tournament = begin(users[:4], "swiss", game="mentiroso", options={"seats": 4}, **THREE_ROUNDS)
    control.pause(tournament_id=tournament.pk, by=tournament.organiser)
    control.disqualify(entrant_id=users[0].entries.get().entrant_id, by=tournament.organiser)
    control.resume(tournament_id=tournament.pk, by=tournament.organiser)
    advance(tournament.pk)
    come(users[1])
    wait(GRACE + 1)
    advance(tournament.pk)
    assert tournament.entrants.filter(away=True).count() == 2
    entry = tournament.log.get(act="disqualified")
    undo(tournament_id=tournament.pk, by=tournament.organiser, entry_id=entry.pk)
    assert len(building.open_tables(tournament)) == 1
    assert not tournament.entrants.filter(away=True).exists()
