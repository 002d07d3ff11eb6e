import json
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.management import call_command
from django.test import Client

from accounts.models import Block, Report, User
from accounts.tokens import issue_token
from games.chat.models import Line
from games.matches import leaving, seating
from games.matches.records import record_of
from games.rules.verify import verify_record
from tests.tables import fresh, play_turn, start_match

PASSWORD = "siete de oros"


@pytest.fixture
def ana(make_user):
    return make_user("ana", email="ana@example.org")


@pytest.fixture
def past(client, jose, ana):
    """A finished ranked match, and a little of everything else that a user leaves behind."""
    client.force_login(jose)
    match = play_turn(start_match([jose, ana], ranked=True))
    leaving.resign(match_id=match.pk, user_id=ana.pk)
    issue_token(jose, name="my bot")
    for author in (jose, ana):
        Line.objects.create(room="r", author=author, spectator=False, text=f"I am {author}")
    troll = User.objects.create_user("troll")
    Block.objects.create(blocker=jose, blocked=troll)
    Report.objects.create(reporter=jose, reported=troll, reason="spam", evidence="12:00 José: “para”")
    Report.objects.create(reporter=ana, reported=jose, reason="cheating", note="José hace trampas")
    return fresh(match)


def test_the_export_has_all_that_is_ones_own_and_nothing_hidden(client, jose, ana, past):
    live = play_turn(start_match([jose, ana], "mentiroso"))
    archive = ZipFile(BytesIO(client.post("/accounts/export/").content))
    data = {name.removesuffix(".json"): json.loads(archive.read(name)) for name in archive.namelist()}

    assert data["account"][0]["email"] == "jose@example.org"
    assert [line["text"] for line in data["chat"]] == ["I am José"]
    assert [token["name"] for token in data["tokens"]] == ["my bot"]
    assert [row["player"] for row in data["blocks"] + data["reports"]] == ["troll", "troll"]
    assert data["ratings"][0]["rating"] == data["rating_changes"][0]["after"] == jose.ratings.get().shown
    finished, playing = data["matches"]
    verify_record(finished["record"])
    assert (playing["id"], playing["record"]) == (live.pk, None)
    assert not any(isinstance(value, dict | list) for key, value in playing.items() if key != "options")
    for secret in (live.seed, jose.password, jose.tokens.get().digest, ana.email, "trampas"):
        assert secret not in json.dumps(data)


def test_the_export_has_a_limit(client, past):
    assert [client.post("/accounts/export/").status_code for _ in range(6)] == [200] * 5 + [302]


def test_a_wrong_password_deletes_nothing(client, past):
    assert "your current password" in client.post("/accounts/delete/", {"password": "wrong"}).text
    assert User.named("jose").exists()


def test_deletion_leaves_the_name_in_no_table_and_the_opponent_whole(client, admin_client, jose, ana, past):
    for action in ("restore", "suspend", "restore"):  # which the admin logs by name
        admin_client.post("/admin/accounts/user/", {"action": action, "_selected_action": jose.pk})
    jose.refresh_from_db()
    client.force_login(jose)
    rating = ana.ratings.get().skill
    client.post("/accounts/delete/", {"password": PASSWORD})

    stored = {model: str(list(model._base_manager.values())).lower() for model in apps.get_models()}
    assert [model for model, rows in stored.items() if "josé" in rows or "jose@" in rows] == []
    record = record_of(fresh(past))
    verify_record(record)
    assert record["players"] == [{"name": "Deleted player"}, {"name": "ana"}]
    assert ana.ratings.get().skill == rating
    call_command("audit", stdout=StringIO())
    client.force_login(ana)
    assert "Jugador eliminado" in client.get("/history/", headers={"accept-language": "es"}).text

    admin_client.post("/admin/accounts/user/", {"action": "restore", "_selected_action": jose.pk})
    jose.refresh_from_db()
    assert (jose.is_active, jose.tokens.count(), jose.chat_lines.count()) == (False, 0, 0)
    Client().post("/accounts/signup/", {"username": "José", "password1": PASSWORD, "password2": PASSWORD})
    assert not User.named("jose").get().seats.exists()


def test_deletion_leaves_every_live_table(client, jose, ana, make_user):
    ranked = start_match([jose, ana], ranked=True)
    crowded, resigned = (start_match([jose, ana, make_user()], "mentiroso") for _ in range(2))
    leaving.resign(match_id=resigned.pk, user_id=jose.pk)
    hosted = seating.open_table(host=jose, game="escoba")
    joined = seating.open_table(host=ana, game="escoba", options={"seats": 3})
    seating.join(match_id=joined.pk, user=jose)

    client.force_login(jose)
    client.post("/accounts/delete/", {"password": PASSWORD})
    assert fresh(ranked).seat_of(ana.pk).place == 1
    assert (fresh(crowded).status, fresh(crowded).seat_of(jose.pk).left) == ("playing", "resigned")
    assert fresh(hosted).status == "aborted"
    assert [seat.user for seat in fresh(joined).seated] == [ana]
    call_command("audit", stdout=StringIO())
