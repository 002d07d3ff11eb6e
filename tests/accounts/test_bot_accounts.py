import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from accounts.models import User
from games.matches.play.leaving import resign
from games.matches.setup.seating import open_table
from games.rules.verify import verify_record
from games.web.matchmaking import queueing
from games.web.matchmaking.models import Ticket
from tests.conftest import PASSWORD
from tests.tables import start_match
from tests.tournaments.building import make_tournament

pytestmark = pytest.mark.django_db


def logged_in(user):
    client = Client()
    client.force_login(user)
    return client


def test_the_owner_marks_it_with_the_password_and_cannot_undo_it(make_user):
    client = logged_in(user := make_user())
    marks = []
    for sent in {"password": "wrong"}, {"password": PASSWORD}, {"password": PASSWORD, "is_bot": ""}:
        client.post("/accounts/bot/", sent)
        user.refresh_from_db()
        marks.append(user.is_bot)
    assert marks == [False, True, True]
    assert "This account is marked as a bot" in client.get("/accounts/bot/").text


def test_visitors_and_guests_have_no_such_page(client, make_user):
    for each in client, logged_in(make_user(is_guest=True)):
        assert each.post("/accounts/bot/", {"password": PASSWORD}).status_code == 302
    assert not User.objects.filter(is_bot=True).exists()


def test_staff_mark_and_unmark_it(admin_client, make_user):
    call_command("token", "robi", "--create", "--bot")
    user = User.objects.get(username="robi", is_bot=True)
    form = {"username": "robi", "is_active": "on", "date_joined_0": "2026-01-01", "date_joined_1": "10:00"}
    form |= {"tokens-TOTAL_FORMS": 0, "tokens-INITIAL_FORMS": 0}
    for sent in {}, {"is_bot": "on"}:
        admin_client.post(f"/admin/accounts/user/{user.pk}/change/", form | sent)
        user.refresh_from_db()
        assert user.is_bot == bool(sent)


def test_it_shows_at_tables_in_lists_and_in_records(make_user):
    ana, robi = make_user("ana"), make_user("robi", is_bot=True)
    client = logged_in(ana)
    open_table(host=robi, game="escoba")
    assert "robi (bot)" in client.get("/").text
    match = start_match([ana, robi])
    players = client.get(f"/api/v1/matches/{match.pk}").json()["players"]
    assert [(player["bot"], player["bot_account"]) for player in players] == [(False, False), (False, True)]
    resign(match_id=match.pk, user_id=ana.pk)
    record = client.get(f"/api/v1/matches/{match.pk}/record").json()
    assert record["players"] == [{"name": "ana"}, {"name": "robi", "bot_account": True}]
    verify_record(record)
    assert "robi (bot)" in client.get("/history/").text
    assert "Bot account" in client.get(players[1]["profile"]).text
    assert "Bot account" not in client.get(players[0]["profile"]).text


def test_it_is_not_offered_the_queue_or_let_into_it(make_user):
    client = logged_in(make_user(is_bot=True))
    assert "Find a ranked match" not in client.get("/").text
    assert "The queue is for people" in client.post("/ranked/", {"ladder": "escoba-2"}, follow=True).text
    assert not Ticket.objects.exists()


def test_an_account_marked_while_it_waits_is_paired_with_nobody(make_user):
    robi, ana = make_user(), make_user()
    queueing.join(user=robi, ladder="escoba-2")
    User.objects.filter(pk=robi.pk).update(is_bot=True)
    queueing.join(user=ana, ladder="escoba-2")
    assert [ticket.user for ticket in Ticket.objects.all()] == [ana]


@pytest.mark.parametrize("page", ["entrants", "standings"])
def test_it_shows_in_a_tournaments_lists(page, client, make_user):
    tournament = make_tournament(entrants=[make_user(), make_user(is_bot=True)], started=True)
    assert client.get(reverse(f"tournaments:{page}", args=[tournament.pk])).text.count("Bot account") == 1
