import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from accounts.models import User
from tests.tournaments.building import add_entrant, make_tournament
from tests.tournaments.entry.imports.files import read, workbook
from tournaments.entry.imports import previews

pytestmark = pytest.mark.django_db

PAIRS = {"seats": 4, "teams": True}


@pytest.fixture
def tournament(client):
    tournament = make_tournament("lives", 0, options=PAIRS, capacity=512)
    client.force_login(tournament.organiser)
    return tournament


@pytest.fixture
def send(client, tournament):
    return lambda **data: client.post(reverse("tournaments:import", args=[tournament.pk]), data, follow=True)


@pytest.fixture
def change(client, tournament):
    """Sends a form of a preview's page."""

    def change(page, **data):
        address = reverse("tournaments:import_preview", args=[tournament.pk])
        return client.post(address, {"token": page.context["preview"].token, **data}, follow=True)

    return change


@pytest.fixture
def confirm(change):
    return lambda page: change(page, confirm=page.context["outcome"].fingerprint)


def stored(tournament):
    return [
        (each.name, [member.name for member in each.members.all()], each.seed, each.club)
        for each in tournament.entrants.all()
    ]


def checks(page):
    return [(check.row, check.is_question) for check in page.context["outcome"].checks]


def test_what_was_previewed_is_stored_once_and_then_forgotten(send, confirm, tournament):
    header = ["Team", "Player 1", "Player 2", "Seed", "Club", "Phone"]
    rows = [header, ["<b>Ases", "Ana", "Luis", 1, "Sol", "600111222"], ["", "Eva", "Paz"]]
    page = send(file=SimpleUploadedFile("list.xlsx", workbook(rows)))
    for shown in ("&lt;b&gt;Ases", "Ana / Luis", "Seed 1", "Club: Sol", "Import 2 entrants"):
        assert shown in page.text
    assert "no-store" in page["Cache-Control"]
    assert stored(tournament) == []
    assert "2 entrants were imported" in confirm(page).text
    assert previews.kept(tournament, tournament.organiser) is None
    assert "already imported" in confirm(page).text
    assert stored(tournament) == [("<b>Ases", ["Ana", "Luis"], 1, "Sol"), ("", ["Eva", "Paz"], None, "")]


def test_a_pair_that_goes_by_its_players_is_stored_with_no_name(send, confirm, tournament):
    confirm(send(text="Ana/Luis\nEva y Paz"))
    assert stored(tournament) == [("", ["Ana", "Luis"], None, ""), ("", ["Eva", "Paz"], None, "")]


def test_a_guess_is_changed_and_rows_are_dropped_brought_back_and_edited(send, change, confirm, tournament):
    page = send(text="Jugador 1;Jugador 2;Club\nAna;Luis;Sol\nEva;Paz;Mar\nPío;Rosa;Sur")
    change(page, columns="", **{"role-2": "team"})
    for act in ({"drop": 2}, {"drop": 3}, {"drop": 3}, {"bring_back": 2}):
        change(page, **act)
    confirm(change(page, edit=4, **{"cell-1": " Zoe "}))
    assert stored(tournament) == [("Sol", ["Ana", "Luis"], None, ""), ("Sur", ["Pío", "Zoe"], None, "")]


def test_only_what_was_shown_is_confirmed(send, change, confirm, tournament):
    earlier = send(text="Ana / Luis\nEva / Paz")
    page = send(text="Ana / Luis\nEva / Paz")
    assert "has expired" in change(earlier, drop=1).text
    change(page, drop=2)
    assert "has changed since" in confirm(page).text
    assert stored(tournament) == []


def test_nothing_is_imported_until_each_question_is_answered(send, change, confirm, tournament):
    add_entrant(tournament, ("Eva", "Paz"))
    page = send(text="Ana / Luis\nAna / Rosa\nEVA / Zoe\nMar")
    assert checks(page) == [(2, True), (3, True), (4, True)]
    for key in page.context["questions"]:
        confirm(page)
        assert tournament.entrants.count() == 1
        page = change(page, answer=key)
    confirm(page)
    assert tournament.entrants.count() == 5


def test_a_problem_is_shown_at_its_row_and_has_to_be_mended(send, change, confirm, tournament):
    page = send(text="Ana / Luis\nluis / ANA\nPaz / Eva")
    add_entrant(tournament, ("Éva", "Paz"), name="Ases")
    page = confirm(page)
    assert checks(page) == [(2, False), (3, False)]
    page = change(page, answer=" ".join(check.key for check in page.context["outcome"].checks))
    assert checks(page) == [(2, False), (3, False)]
    change(page, edit=2, **{"cell-0": "Mar / Zoe"})
    confirm(change(page, drop=3))
    assert [str(each) for each in tournament.entrants.all()] == ["Ases", "Ana / Luis", "Mar / Zoe"]


def test_a_list_with_no_room_can_be_cut_down(send, change, tournament):
    tournament.capacity = 2
    tournament.save()
    page = send(text="Ana / Luis\nEva / Paz\nMar / Zoe")
    assert "not enough room" in page.text
    assert "Import 2 entrants" in change(page, drop=3).text


@pytest.mark.parametrize(
    ("data", "cause"), [({"drop": "9"}, "no such row"), ({"edit": "1", "cell-0": "x" * 5000}, "too long")]
)
def test_a_bad_change_loses_nothing(send, change, data, cause):
    page = change(send(text="Ana / Luis"), **data)
    assert cause in page.text
    assert "Import 1 entrant" in page.text


def test_the_longest_list_is_reached_to_its_last_row(client, send, change, confirm, tournament):
    rows = "".join(f"Ana {n}\tLuis {n}\t{'x ' * 100}\n" for n in range(511))
    text = f"Player 1\tPlayer 2\tNotes\n{rows}Zoe\t\t"
    page = send(text=SimpleUploadedFile("pasted.txt", text.encode()))
    assert page.context["next_check"] == "?page=11#row-513"
    assert 'value="Zoe"' in client.get(page.request["PATH_INFO"], {"page": 11}).text
    confirm(change(page, edit=513, **{"cell-1": "Mar"}))
    assert tournament.entrants.count() == 512


def test_a_discarded_list_is_forgotten(send, change, tournament):
    change(send(text="Ana / Luis"), discard="")
    assert previews.kept(tournament, tournament.organiser) is None


def test_a_paste_and_a_file_together_are_refused_and_the_paste_stays(send):
    page = send(text="Ana", file=SimpleUploadedFile("list.csv", b"Luis"))
    assert "one at a time" in page.text
    assert "Ana</textarea>" in page.text


def test_previews_are_limited(send):
    assert ["too many previews" in send(text="Ana").text for _ in range(21)] == [False] * 20 + [True]


def test_only_organisers_import(client, send, confirm, tournament):
    page = send(text="Ana / Luis")
    client.force_login(User.objects.create(username="stranger"))
    assert confirm(page).status_code == send(text="Eva").status_code == 403
    assert stored(tournament) == []


@pytest.mark.parametrize("language", ["en", "es"])
def test_exported_standings_are_an_entrant_list(client, language):
    played = make_tournament("swiss", [("=Ana", "Luis"), ("Eva; hija", "Paz")], options=PAIRS, started=True)
    played.entrants.update(club="-Sol")
    sheet = client.get(
        reverse("tournaments:export_standings", args=[played.pk]), headers={"accept-language": language}
    )
    assert read(sheet.content) == [
        ("=Ana / Luis", ["=Ana", "Luis"], 1, "-Sol"),
        ("Eva; hija / Paz", ["Eva; hija", "Paz"], 2, "-Sol"),
    ]


def test_a_seed_that_an_entrant_has_already_is_not_imported(send, tournament):
    add_entrant(tournament, ("Eva", "Paz"), seed=1)
    page = send(text="Player 1,Player 2,Seed\nAna,Luis,1\nRosa,Pepe,2")
    assert checks(page) == [(2, False)]
    assert "“Eva / Paz” is seed 1 already." in page.text


def test_a_list_that_comes_after_the_draw_says_what_it_changes(client):
    late = make_tournament("lives", 3, options=PAIRS, started=True)
    client.force_login(late.organiser)
    page = client.post(reverse("tournaments:import", args=[late.pk]), {"text": "Ana / Luis"}, follow=True)
    [check] = page.context["outcome"].checks
    assert check.text == "Table 2 is added: Player 3a / Player 3b · Ana / Luis."
    for answer in ({"answer": check.key}, {"confirm": page.context["outcome"].fingerprint}):
        client.post(page.request["PATH_INFO"], {"token": page.context["preview"].token, **answer})
    assert late.rounds.get().tables.count() == 2
