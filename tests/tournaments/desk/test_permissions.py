"""What tests/access/ leaves open about the desk: how it refuses, whom it logs, and a change of role."""

import pytest

from tests.tournaments.building import make_tournament
from tests.tournaments.desk.pages import at, logged_in, press
from tests.undoing import undone

pytestmark = pytest.mark.django_db


@pytest.fixture
def helper(make_user):
    return make_user("helper")


@pytest.fixture
def tournament(helper):
    made = make_tournament("swiss", ["A", "B", "C", "D"], started=True)
    made.co_organisers.add(helper)
    return made


def test_a_visitor_is_asked_to_log_in_and_anyone_else_is_forbidden(client, tournament, helper, make_user):
    desk = at(tournament, "desk")
    assert client.get(desk).url == f"/accounts/login/?next={desk}"
    assert logged_in(make_user()).get(desk).status_code == 403
    choice = logged_in(helper).post(at(tournament, "desk_organisers"), {"name": make_user().username})
    assert choice.status_code == 403


def test_the_log_names_whoever_acted(tournament, helper, make_user):
    answers = {"how": "disqualify", "name": make_user().username}
    anyones = [at(tournament, "desk_pause"), at(tournament, "desk_cancel")]
    anyones.append(at(tournament, "desk_remove", tournament.entrants.first().pk))
    for user, urls in [(helper, anyones), (tournament.organiser, [at(tournament, "desk_organisers")])]:
        for url in urls:
            with undone():
                logged = tournament.log.filter(actor=user).count()
                page, action = (at(tournament, "desk"), url) if url.endswith("/pause/") else (url, None)
                assert press(logged_in(user), page, action, **answers).status_code == 200
                assert tournament.log.filter(actor=user).count() > logged, url


def test_a_dismissed_co_organiser_is_shut_out(tournament, helper):
    client = logged_in(helper)
    assert client.get(at(tournament, "desk")).status_code == 200
    logged_in(tournament.organiser).post(at(tournament, "desk_organisers"), {"dismiss": helper.pk})
    assert client.get(at(tournament, "desk")).status_code == 403
