import pytest
from django.urls import reverse

from tests.tournaments.building import fresh, make_tournament
from tournaments.engine import log
from tournaments.entry import urls

pytestmark = pytest.mark.django_db


def url(name, tournament, *more):
    return reverse(f"tournaments:{name}", args=[tournament.pk, *more])


def panel(client, tournament):
    return client.get(url("page", tournament)).text


def organisers_routes(tournament, owner_of_entrant):
    entrant = owner_of_entrant.entrants.first()
    yield from (url(route.name, tournament, entrant.pk) for route in urls.of_an_entrant[1:])
    yield url("substitute", tournament, entrant.members.get().pk)


def test_only_organisers_change_anything(client, make_user):
    tournament = make_tournament(entrants=[user := make_user()])
    paths = [url(name, tournament) for name in ("edit", "publish", "delete", "entrants")]
    paths += organisers_routes(tournament, tournament)
    data = {"name": "x", "player_1": "x", "seed": 2, "present": "", "no_account": ""}
    for path in paths:
        assert client.post(path, data).status_code in (302, 403), path
    client.force_login(user)
    for path in paths:
        assert client.post(path, data).status_code == 403, path
    assert client.get(url("entrant", tournament, tournament.entrants.get().pk)).status_code == 403

    own = make_tournament(organiser=user)
    for path in organisers_routes(own, tournament):
        client.post(path, data)
    assert fresh(tournament).revision == fresh(own).revision == 0


def test_a_draft_does_not_exist_for_others(client, make_user):
    draft = make_tournament(status="draft")
    client.force_login(make_user())
    for name in ("enter", "check_in", "leave", "partner"):
        assert client.post(url(name, draft)).status_code == 404
    for path in (url("entrants", draft), url("calendar", draft), url("invitation", draft, draft.invitation)):
        assert client.get(path).status_code == 404
    assert draft.name not in client.get("/tournaments/").text
    client.force_login(draft.organiser)
    assert draft.name in client.get("/tournaments/").text
    assert client.post(url("delete", draft)).url == "/tournaments/"
    assert not draft.organiser.tournaments.exists()


def test_a_guest_is_asked_to_register(client, make_user):
    client.force_login(make_user(is_guest=True))
    for path in ("/tournaments/new/", url("enter", make_tournament())):
        assert client.post(path).url.startswith("/accounts/signup/")


def test_a_private_tournament_takes_its_invitation(client, make_user):
    tournament = make_tournament(entrants=0, private=True)
    client.force_login(make_user())
    assert tournament.name not in client.get("/tournaments/").text
    assert client.get(url("invitation", tournament, "wrong")).status_code == 404
    assert tournament.invitation not in client.post(url("enter", tournament), follow=True).text
    assert tournament.invitation not in panel(client, tournament)
    assert not tournament.entrants.exists()
    client.get(url("invitation", tournament, tournament.invitation))
    client.post(url("enter", tournament))
    assert tournament.entrants.get().status == "entered"
    client.force_login(tournament.organiser)
    assert tournament.invitation in panel(client, tournament)


def test_the_organisers_list_and_its_log(client):
    tournament = make_tournament(entrants=0, options={"seats": 4, "teams": True}, check_in_minutes=10)
    client.force_login(tournament.organiser)
    page = client.post(url("entrants", tournament), {"player_1": "<b>Ana", "player_2": " Luis "}, follow=True)
    assert "&lt;b&gt;Ana / Luis" in page.text
    assert "<b>Ana" not in page.text
    entrant = tournament.entrants.get()
    client.post(url("tick_entrant", tournament, entrant.pk))
    for seed in ("0", "x", "2"):
        client.post(url("seed_entrant", tournament, entrant.pk), {"seed": seed})
    client.post(url("substitute", tournament, entrant.members.first().pk), {"name": "Eva", "no_account": ""})
    assert "Eva / Luis" in client.get(url("entrant", tournament, entrant.pk)).text
    client.post(url("remove_entrant", tournament, entrant.pk))
    acts = [entry.act for entry in tournament.log.reverse() if log.wording(entry)]
    assert acts == ["added", "checked_out", "seeded", "substituted", "removed"]


def test_the_panel_follows_a_pair_onto_the_waiting_list(client, make_user):
    ana, luis = make_user("ana"), make_user("luis")
    tournament = make_tournament(entrants=2, capacity=2, options={"seats": 4, "teams": True})
    assert "Register to enter" in panel(client, tournament)
    client.force_login(ana)
    assert "Join the waiting list" in panel(client, tournament)
    client.post(url("enter", tournament))
    client.post(url("partner", tournament), {"name": "luis"})
    assert "luis has not answered" in panel(client, tournament)
    client.force_login(luis)
    accept = url("accept", tournament, tournament.entrants.last().invitation.pk)
    assert accept in panel(client, tournament)
    client.post(accept)
    assert "number 1 on the waiting list" in panel(client, tournament)
    assert 'name="csrfmiddlewaretoken"' in panel(client, tournament)
