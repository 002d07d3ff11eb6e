"""A result that the organiser changes: the match keeps its own, and its pages show both."""

from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from common.refusals import Refusal
from games.matches.output import audit, previews
from games.matches.play import leaving
from games.ratings.models import Result
from tests.tables import fresh, play_out
from tests.tournaments import building
from tests.tournaments.engine.playing import GRACE, begin, come, match_of, outcome, wait
from tournaments.engine import control, corrections, results
from tournaments.engine.advance import advance
from tournaments.engine.audit import problem_with
from tournaments.models import Table

pytestmark = pytest.mark.django_db

ANA_WINS, BEA_WINS = results.Outcome((1, 2), (21, 9)), results.Outcome((2, 1), (9, 21))


@pytest.fixture
def marta(make_user):
    return make_user("marta")


@pytest.fixture
def final(users, marta):
    return begin(users[:2], rated=True, organiser=marta)


@pytest.fixture
def pages(client, users):
    """The match's table and replay, and its first player's history."""
    client.force_login(users[0])

    def read(match):
        urls = [match.get_absolute_url(), reverse("replay:match", args=[match.pk]), reverse("history:mine")]
        return [client.get(url, follow=True).text for url in urls]

    return read


def entrant_of(user):
    return user.entries.get().entrant_id


def undo_last(client, tournament):
    client.force_login(tournament.organiser)
    act = tournament.log.filter(actor=tournament.organiser).first()
    client.post(f"{tournament.get_absolute_url()}desk/undo/{act.pk}/")
    assert tournament.log.first().undoes == act


def test_a_corrected_match_keeps_its_result_and_rating_and_shows_both(final, users, marta, pages):
    match = come(*users[:2])
    leaving.resign(match_id=match.pk, user_id=users[1].pk)
    advance(final.pk)
    played, table = fresh(match).result, Table.objects.get()
    as_played = results.Outcome(played["places"], played["scores"])
    assert not any("marta" in page for page in pages(match))

    corrections.correct(table_id=table.pk, by=marta, outcome=BEA_WINS)
    told = "marta changed the result, and the tournament counts this one: bea beat ana (21\N{EN DASH}9)."
    assert [told in page for page in pages(match)] == [True] * 3
    assert "Victory" in pages(match)[2]
    picture = previews.picture_of(fresh(match))
    assert (picture.title, picture.rows[0].name) == ("As it was played", "ana")
    assert told in picture.notes[0]
    assert (fresh(match).result, Result.objects.get().void) == (played, False)

    corrections.correct(table_id=table.pk, by=marta, outcome=as_played)
    assert not any("marta" in page for page in pages(match))


def test_an_awarded_result_names_the_winner_until_it_is_cleared(final, users, marta, pages):
    match = come(*users[:2])
    results.enter(table_id=Table.objects.get().pk, by=marta, outcome=ANA_WINS)
    for page in pages(match):
        assert "ana wins the table" in page
        assert "marta stopped the match" in page
    assert not Result.objects.exists()

    corrections.clear(table_id=Table.objects.get().pk, by=marta)
    assert not any("wins the table" in page for page in pages(match))
    advance(final.pk)
    assert match_of(users[0]).status == "starting"
    assert problem_with(building.fresh(final)) is None


def test_a_disqualification_is_unrated_and_nobody_left(final, users, marta, pages):
    match = come(*users[:2])
    control.disqualify(entrant_id=entrant_of(users[1]), by=marta)
    over = fresh(match)
    assert (over.result["left"], [seat.left for seat in over.seated]) == ([], ["", ""])
    assert not Result.objects.exists()
    for page in pages(match):
        assert "ana wins the table" in page
        assert "marta disqualified bea" in page
    assert list(Table.objects.get().places.values_list("place", "absent")) == [(1, False), (2, False)]
    assert (audit.problem_with(over), problem_with(building.fresh(final))) == (None, None)


def test_a_disqualification_that_is_undone_leaves_no_mark(final, users, marta, pages, client):
    match = come(users[0])
    control.disqualify(entrant_id=entrant_of(users[1]), by=marta)
    assert "marta disqualified bea" in pages(match)[0]
    undo_last(client, final)
    assert not any("disqualified" in page for page in pages(match))
    advance(final.pk)
    assert come(*users[:2]).status == "playing"


def test_a_larger_table_is_played_again_without_whoever_is_disqualified(users, marta, pages):
    options = {"seats": 3, "target": 1}
    tournament = begin(users[:3], "swiss", options=options, rated=True, organiser=marta)
    first = come(*users[:3])
    control.disqualify(entrant_id=entrant_of(users[2]), by=marta)
    advance(tournament.pk)
    assert all("carlos was disqualified, so the match was stopped" in page for page in pages(first))
    again = play_out(come(*users[:2]))
    places = [again.seat_of(user.pk).place for user in users[:2]]
    assert outcome(tournament, *users[:3]) == [*places, "absent"]
    assert Result.objects.get().key == again.pk
    assert problem_with(building.fresh(tournament)) is None


def test_results_that_were_changed_before_the_upgrade_say_by_whom(final, users, marta):
    leaving.resign(match_id=come(*users[:2]).pk, user_id=users[1].pk)
    advance(final.pk)
    corrections.correct(table_id=Table.objects.get().pk, by=marta, outcome=BEA_WINS)
    Table.objects.update(decided_by=None)
    import_module("tournaments.migrations.0005_who_decided").name_who_decided(apps, None)
    assert Table.objects.get().decided_by == marta


ACTS = {
    "look": lambda tournament, by, users: advance(tournament.pk),
    "cancel": lambda tournament, by, users: control.cancel(tournament_id=tournament.pk, by=by),
    "resume": lambda tournament, by, users: control.resume(tournament_id=tournament.pk, by=by),
    "withdraw": lambda tournament, by, users: control.withdraw(entrant_id=entrant_of(users[0]), by=by),
}


@pytest.mark.parametrize("act", ACTS)
def test_a_walkover_in_a_pause_counts_whatever_comes_next(final, users, marta, act):
    control.pause(tournament_id=final.pk, by=marta)
    come(users[0])
    wait(GRACE + 1)
    ACTS[act](final, marta, users)
    assert list(Table.objects.get().places.values_list("place", "absent")) == [(1, False), (2, True)]


def test_an_organiser_can_only_correct_a_result_that_exists(final, users, marta):
    leaving.resign(match_id=come(*users[:2]).pk, user_id=users[1].pk)
    with pytest.raises(Refusal, match="already has another result"):
        results.enter(table_id=Table.objects.get().pk, by=marta, outcome=BEA_WINS)
    assert list(Table.objects.get().places.values_list("place", flat=True)) == [1, 2]
