"""What a release stored opens whole, and what was under way in it can be played to the end.

Each folder here is named for the commit of a release, and holds what that release's own code wrote.
"""

import json
import sqlite3
import time
from contextlib import ExitStack, closing
from pathlib import Path
from zipfile import ZipFile

import httpx
import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client

from accounts.models import User
from games.matches.models import Clock, Match, Move, Pace
from games.web.matchmaking.models import Invitation
from tests.clients import Socket, play_out, start
from tests.config.server.backups.stored import on_sqlite
from tests.conftest import redis_slot
from tests.running_site import Site, http
from tests.tournaments.building import play_round
from tournaments.models import Entrant, Tournament

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("*/backup.zip"))


@pytest.fixture
def empty_site(tmp_path, monkeypatch, django_db_blocker):
    """Not yet started. It is one process on either database, and takes its key from the data folder."""
    monkeypatch.setattr("tests.running_site.REDIS_URL", "")
    site = Site(tmp_path / "site", slot=redis_slot(1))
    site.env |= {"TAPETE_SECRET_KEY": "", "REDIS_URL": ""}
    site.folder.mkdir()
    site.log_file.touch()
    with ExitStack() as stack:
        stack.push(site)
        yield stack.enter_context(site.watched(django_db_blocker))


def from_the_data_folder(site, release, unpacked):
    for file in (unpacked / "data").iterdir():
        (site.folder / file.name).write_bytes(file.read_bytes())
    site.run("migrate")


def from_the_backup(site, release, unpacked):
    site.run("restore", release / "backup.zip")


def holds(now, then):
    """A document may gain keys, and nothing else."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(key in now and holds(now[key], then[key]) for key in then)
    if isinstance(then, list):
        return isinstance(now, list) and len(now) == len(then) and all(map(holds, now, then))
    return now == then


def check_that_no_row_is_lost(database):
    with closing(sqlite3.connect(database)) as old, connection.cursor() as new:
        for (table,) in old.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            if not table.startswith("sqlite_"):
                count = f"SELECT count(*) FROM {table}"
                new.execute(count)
                assert new.fetchone() >= old.execute(count).fetchone(), table


def check_that_people_get_in(site, facts):
    for name, session in facts["sessions"].items():
        assert name in http.get(f"{site.url}/accounts/", headers={"Cookie": f"sessionid={session}"}).text
    with httpx.Client(base_url=site.url, timeout=30, trust_env=False) as browser:
        token = browser.get("/accounts/login/").cookies["csrftoken"]
        form = {"login": "ana@example.org", "password": facts["password"], "csrfmiddlewaretoken": token}
        assert browser.post("/accounts/login/", data=form).status_code == 302


def headers_of(name, site, facts):
    if token := facts["tokens"].get(name):
        return {"Authorization": f"Bearer {token}"}
    return {"Cookie": f"sessionid={facts['sessions'][name]}", "Origin": site.url}


def play_to_the_end(match, site, facts):
    with ExitStack() as stack:
        people = [seat.user.username for seat in match.seated if seat.user]
        sockets = [
            stack.enter_context(Socket(site, match.pk, headers_of(name, site, facts))) for name in people
        ]
        if match.status == "starting":
            start(*sockets)
        play_out(*sockets)


def play_everything(site, facts):
    """People come to their tables, bots play theirs, and organisers enter results."""
    [waiting] = Match.objects.filter(status="open", private=True)
    join = f"{site.url}/api/v1/matches/{waiting.pk}/join"
    http.post(join, headers=headers_of("Álvaro", site, facts)).raise_for_status()
    under_way = Match.objects.filter(status__in=["starting", "playing"])
    in_person = Tournament.objects.filter(online=False, status="running")
    while under_way.exists() or Tournament.objects.exclude(status="finished").exists():
        if match := under_way.filter(seats__user__isnull=False).order_by("due_at").first():
            play_to_the_end(match, site, facts)
        elif tournament := in_person.first():
            play_round(tournament)
        else:
            time.sleep(0.1)


def browser_of(name):
    browser = Client()
    browser.force_login(User.objects.get(username=name))
    return browser


def check_that_the_challenge_and_the_queue_lead_to_live_matches():
    tono = browser_of("Toño")
    assert "Lola challenges you to a ranked match" in tono.get("/lobby/calls/").json()["html"]
    tono.post(f"{Invitation.objects.get().get_absolute_url()}accept/")
    assert browser_of("Lola").get("/lobby/calls/").json()["go"]
    browser_of("Álvaro").post("/ranked/", {"ladder": "escoba-2"})

    for name, rival in (("Lola", "Toño"), ("Inés", "Álvaro")):
        match = Match.objects.get(seats__user__username=name)
        assert {seat.name for seat in match.seated} == {name, rival}
        assert (match.status, match.ranked, match.options["target"]) == ("starting", True, 21)
        assert match.clock == Clock(30, 60)


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
@pytest.mark.parametrize("bring", [pytest.param(from_the_data_folder, marks=on_sqlite), from_the_backup])
def test_a_released_site_opens_whole_and_plays_on(empty_site, tmp_path, release, bring):
    with ZipFile(release / "data-folder.zip") as archive:
        archive.extractall(unpacked := tmp_path / "released")
    facts = json.loads((unpacked / "facts.json").read_text())

    bring(empty_site, release, unpacked)
    check_that_no_row_is_lost(unpacked / "data/tapete.sqlite3")
    for path, document in facts["documents"].items():
        assert holds(Client().get(path).json(), document), path
    call_command("audit")
    unfinished = list(Match.objects.filter(status__in=["starting", "playing"]).values_list("pk", flat=True))
    assert len(unfinished) == 9
    assert set(Match.objects.values_list("pace", flat=True)) == {Pace.LIVE}

    site = empty_site.start()
    check_that_people_get_in(site, facts)
    play_everything(site, facts)
    assert {match.result["reason"] for match in Match.objects.filter(pk__in=unfinished)} == {"target"}
    assert not Move.objects.filter(auto=True).exists()
    assert not Entrant.objects.filter(final_place=None).exists()
    check_that_the_challenge_and_the_queue_lead_to_live_matches()
    call_command("audit")
