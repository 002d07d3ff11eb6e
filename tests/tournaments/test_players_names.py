"""Every page that names a player shows their display name, and none shows a name that staff took away."""

import pytest

from accounts.renaming.changes import choose_display_name, hide, restore
from games.matches.play.leaving import resign
from games.matches.setup.seating import open_table
from games.web.lobby.club import latest_news
from games.web.matchmaking.invitations import challenge
from games.web.profiles.counting import count
from tests.tables import start_match
from tests.tournaments.building import make_tournament
from tests.tournaments.desk.pages import logged_in
from tournaments.engine import start
from tournaments.entry import roster

pytestmark = pytest.mark.django_db


@pytest.fixture
def ana(make_user):
    return make_user("ana")


@pytest.fixture
def rude(make_user):
    user = make_user("zopenco")
    choose_display_name(user, "Gran Mastuerzo")
    return user


@pytest.fixture
def paths(ana, rude):
    match = start_match([ana, rude])
    resign(match_id=match.pk, user_id=ana.pk)
    count(match.pk)
    ana.follows.create(followed=rude)
    challenge(sender=rude, name="ana", game="escoba", ranked=False)
    open_table(host=rude, game="escoba")
    played = make_tournament(entrants=[ana, rude, "Eva", "Paz"], rounds_played=1, organiser=rude)
    left = make_tournament(entrants=[rude, ana, "Eva"])
    roster.remove(tournament_id=left.pk, by=left.organiser, entrant_id=left.entrants.first().pk)
    start.start(tournament_id=left.pk)
    parts = ["", "rounds/1/", "standings/", "standings/print/", "screen/", "export/", "export/standings/"]
    return [
        *["/", "/players/", "/history/", "/history/matches.csv", "/history/records.jsonl", "/@ana/"],
        *["/api/v1/notifications", f"/api/v1/matches/{match.pk}", f"/api/v1/matches/{match.pk}/record"],
        *(played.get_absolute_url() + part for part in parts),
        left.get_absolute_url() + "log/",
    ]


def showing(client, paths, *names):
    latest_news.forget()
    texts = {path: client.get(path, follow=True).getvalue().decode().lower() for path in paths}
    return [path for path, text in texts.items() if any(name.lower() in text for name in names)]


def test_a_hidden_name_shows_nowhere_until_that_is_undone(ana, rude, paths):
    client = logged_in(ana)
    assert showing(client, paths, "Gran Mastuerzo") == paths
    former = hide(rude)
    assert showing(client, paths, "mastuerzo", "zopenco") == []
    assert showing(client, paths, rude.username) == paths
    assert client.get("/@zopenco/").status_code == 404
    restore(rude, former)
    assert showing(client, paths, "Gran Mastuerzo") == paths


def test_programs_still_get_the_user_name(ana, rude):
    client, names = logged_in(ana), {"name": "zopenco", "display_name": "Gran Mastuerzo"}
    match = start_match([ana, rude])
    assert client.get(f"/api/v1/matches/{match.pk}").json()["players"][1].items() > names.items()
    resign(match_id=match.pk, user_id=ana.pk)
    assert client.get(f"/api/v1/matches/{match.pk}/record").json()["players"] == [{"name": "ana"}, names]
    event = make_tournament(entrants=[rude, ana], started=True)
    assert client.get(event.get_absolute_url() + "export/").json()["entrants"][0].items() > names.items()


def test_a_player_is_found_challenged_and_reported_by_their_display_name(ana, rude):
    client = logged_in(ana)
    assert [row.player for row in client.get("/players/?q=MASTUÉR").context["found"]] == [rude]
    assert challenge(sender=ana, name="gran mastuerzo", game="escoba", ranked=False).recipient == rude
    client.post("/@zopenco/report/", {"reason": "name"})
    hide(rude)
    report = rude.reports.get()
    assert (report.evidence, report.page) == ("Gran Mastuerzo @zopenco", f"/@{rude.username}/")
