import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from accounts.models import User
from tests.tournaments.building import add_entrant, make_tournament
from tests.tournaments.entry.imports.files import read, workbook

pytestmark = pytest.mark.django_db

PAIRS = {"seats": 4, "teams": True}


@pytest.fixture
def tournament(client):
    tournament = make_tournament("lives", 0, options=PAIRS, capacity=90)
    client.force_login(tournament.organiser)
    return tournament


@pytest.fixture
def send(client, tournament):
    return lambda **data: client.post(reverse("tournaments:import", args=[tournament.pk]), data)


def stored(tournament):
    return [
        (str(each), [member.name for member in each.members.all()], each.seed, each.club)
        for each in tournament.entrants.all()
    ]


def test_what_was_previewed_is_stored_once(send, tournament):
    rows = [["Team", "Player 1", "Player 2", "Seed", "Club", "Paid"], ["<b>Ases", "Ana", "Luis", 1, "Sol", 5]]
    page = send(file=SimpleUploadedFile("list.xlsx", workbook([*rows, ["Eva / Paz"]])))
    for shown in ("&lt;b&gt;Ases", "Ana / Luis", "Seed 1", "Sol", "Import 2 entrants"):
        assert shown in page.text
    assert stored(tournament) == []
    assert send(token=page.context["token"], text="Someone / Else").status_code == 302
    assert "already imported" in send(token=page.context["token"]).text
    assert stored(tournament) == [
        ("<b>Ases", ["Ana", "Luis"], 1, "Sol"),
        ("Eva / Paz", ["Eva", "Paz"], None, ""),
    ]


def test_nothing_is_stored_if_a_name_was_taken_since_the_preview(send, tournament):
    text = "Ana / Luis\nEva / Paz"
    token = send(text=text).context["token"]
    add_entrant(tournament, ("Eva", "Paz"))
    page = send(token=token, text=text)
    assert "on the list already" in page.text
    assert f"{text}</textarea>" in page.text
    assert tournament.entrants.count() == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [("\nAna / Luis\nAna / Luis", "Row 3"), ("\n".join(f"A{n} / B{n}" for n in range(91)), "enough room")],
    ids=["bad row", "no room"],
)
def test_a_refused_list_stays_in_the_form(send, text, cause):
    page = send(text=text)
    assert cause in page.text
    assert f"{text}</textarea>" in page.text
    assert not page.context["preview"]


def test_a_long_paste_comes_as_a_file(send):
    text = "Name\tNotes\n" + "".join(f"A{n} / B{n}\t{'x' * 1000}\n" for n in range(90))
    assert "Import 90 entrants" in send(text=SimpleUploadedFile("pasted.txt", text.encode())).text


def test_a_paste_and_a_file_together_are_refused(send):
    assert "one at a time" in send(text="Ana", file=SimpleUploadedFile("list.csv", b"Luis")).text


def test_previews_are_limited(send):
    assert ["too many previews" in send(text="Ana").text for _ in range(21)] == [False] * 20 + [True]


def test_only_organisers_import(client, send, tournament):
    token = send(text="Ana / Luis").context["token"]
    client.force_login(User.objects.create(username="stranger"))
    assert send(token=token).status_code == send(text="Eva").status_code == 403
    client.logout()
    assert "login" in send(token=token).url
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
