import pytest
from django.urls import reverse

from accounts.personal_data import delete_account
from tests.tournaments.building import add_entrant, make_tournament
from tournaments.engine import log
from tournaments.entry import registration

pytestmark = pytest.mark.django_db


@pytest.fixture
def tournament(client):
    tournament = make_tournament(
        "lives", [("Ana", "José"), ("Eva", "Paz")], options={"seats": 4, "teams": True}
    )
    client.force_login(tournament.organiser)
    return tournament


@pytest.fixture
def send(client, tournament):
    def send(route, *ids, **data):
        return client.post(reverse(f"tournaments:{route}", args=[tournament.pk, *ids]), data, follow=True)

    return send


def listed(tournament):
    return [str(entrant) for entrant in tournament.entrants.all()]


def say_yes(client, page):
    data = dict(page.context["sent"]) | {"answered": page.context["questions"]}
    return client.post(page.request["PATH_INFO"], data)


@pytest.mark.parametrize("name", ["", "Los Ases"])
def test_the_same_pair_is_refused_in_any_order_case_or_accents(send, tournament, name):
    assert "on the list already" in send("entrants", player_1="JOSE", player_2="ana", name=name).text
    assert listed(tournament) == ["Ana / José", "Eva / Paz"]


@pytest.mark.parametrize(
    ("players", "question"), [(("Rosa", "ANA"), "already, in “Ana / José”"), (("Pío", "pio"), "Both players")]
)
def test_a_repeated_player_is_asked_about(client, send, tournament, players, question):
    page = send("entrants", player_1=players[0], player_2=players[1])
    assert question in page.text
    assert tournament.entrants.count() == 2
    say_yes(client, page)
    assert listed(tournament)[2] == " / ".join(players)


def test_a_substitute_from_another_pair_is_asked_about_and_never_repeats_it(client, send, tournament):
    eva, paz = tournament.entrants.last().members.all()
    page = send("substitute", eva.pk, name="jose", no_account="")
    assert listed(tournament)[1] == "Eva / Paz"
    say_yes(client, page)
    assert "That pair is on the list" in send("substitute", paz.pk, name="Ana", no_account="").text
    assert listed(tournament)[1] == "jose / Paz"


def test_a_partner_from_another_pair_is_asked_about(client, send, tournament, make_user):
    client.force_login(user := make_user("rosa"))
    registration.enter(tournament_id=tournament.pk, user=user)
    page = send("partner", name="Eva", no_account="")
    assert listed(tournament)[2] == "rosa"
    say_yes(client, page)
    assert listed(tournament)[2] == "rosa / Eva"


@pytest.mark.parametrize(
    ("name", "after"), [("Mar/Luis", "Mar / Zoe"), ("luis y Mar", "Mar / Zoe"), ("Mar y Sol", "Mar y Sol")]
)
def test_a_stored_name_follows_a_substitute_if_it_only_joins_the_players(send, tournament, name, after):
    entrant = add_entrant(tournament, ("Mar", "Luis"), name=name)
    send("substitute", entrant.members.last().pk, name="Zoe", no_account="")
    assert listed(tournament)[2] == after


def test_names_are_corrected_and_logged(send, tournament):
    entrant = tournament.entrants.first()
    ana, jose = (str(member.pk) for member in entrant.members.all())
    refused = send("rename_entrant", entrant.pk, **{ana: "Paz", jose: "Eva"})
    assert "on the list already" in refused.text
    assert 'value="Paz"' in refused.text
    send("rename_entrant", entrant.pk, **{ana: "Ana", jose: "Josué"})
    send("rename_entrant", entrant.pk, **{ana: "Ana", jose: "Josué"}, name="Ases")
    assert listed(tournament) == ["Ases", "Eva / Paz"]
    assert [log.wording(entry) for entry in tournament.log.order_by("pk")] == [
        "José is now called Josué.",
        "Ana / Josué is now called Ases.",
    ]


def test_the_log_of_a_new_name_forgets_a_deleted_user(send, tournament, make_user):
    entrant = add_entrant(tournament, (user := make_user("rosa"), "Mar"))
    send("rename_entrant", entrant.pk, **{str(entrant.members.last().pk): "Mar"}, name="Ases")
    assert "rosa" in log.wording(tournament.log.get())
    delete_account(user)
    assert "rosa" not in log.wording(tournament.log.get())
