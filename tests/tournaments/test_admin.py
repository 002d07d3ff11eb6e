import pytest
from django.contrib.auth.models import Permission

from accounts.models import User
from tests.tournaments.building import fresh, make_tournament

pytestmark = pytest.mark.django_db

LIST = "/admin/tournaments/tournament/"


@pytest.fixture
def staff(client):
    user = User.objects.create(username="staff", is_staff=True, is_superuser=True)
    client.force_login(user)
    return user


def cancel(client, *tournaments):
    chosen = [each.pk for each in tournaments]
    return client.post(LIST, {"action": "cancel_tournaments", "_selected_action": chosen}, follow=True)


def test_staff_find_and_inspect_but_never_edit(client, staff):
    tournament = make_tournament(started=True)
    make_tournament(name="Liga")
    assert list(client.get(LIST, {"q": "copa"}).context["cl"].result_list) == [tournament]
    page = client.get(f"{LIST}{tournament.pk}/change/").text
    assert "Player 4" in page
    assert tournament.invitation not in page
    assert client.get(LIST, {"invitation__startswith": "a"}).status_code == 400
    for path in ("add/", f"{tournament.pk}/change/", f"{tournament.pk}/delete/"):
        assert client.post(LIST + path, {"post": "yes"}).status_code == 403


def test_staff_cancel_what_has_not_ended(client, staff):
    running, ended = make_tournament(started=True), make_tournament("round-robin", 3, rounds_played=3)
    assert "This tournament has ended." in cancel(client, running, ended).text
    assert (fresh(running).status, fresh(ended).status) == ("cancelled", "finished")
    assert running.log.first().act == "cancelled"


def test_the_right_to_view_does_not_cancel(client, staff):
    User.objects.filter(pk=staff.pk).update(is_superuser=False)
    staff.user_permissions.add(Permission.objects.get(codename="view_tournament"))
    tournament = make_tournament()
    assert cancel(client, tournament).status_code == 200
    assert fresh(tournament).status == "open"


def test_an_organiser_is_found_whatever_the_accents(admin_client, make_user):
    make_tournament(organiser=make_user("Álvaro"), name="La suya")
    make_tournament(name="La de otro")
    found = admin_client.get("/admin/tournaments/tournament/", {"q": "alvaro"}).context["cl"].result_list
    assert [tournament.name for tournament in found] == ["La suya"]
