import json
from datetime import timedelta
from importlib import import_module
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from accounts.models import Block, Report, User
from accounts.tasks import tidy_up
from accounts.tokens import issue_token
from games.chat.models import Line
from games.matches.output.records import record_of
from games.matches.play import leaving
from games.matches.setup import seating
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


@pytest.fixture(params=["by its owner", "by staff", "by staff, from the list"])
def delete_jose(request, client, admin_client, jose):
    def delete():
        if request.param == "by its owner":
            client.force_login(jose)
            client.post("/accounts/delete/", {"password": PASSWORD})
        elif request.param == "by staff":
            admin_client.post(f"/admin/accounts/user/{jose.pk}/delete/", {"post": "yes"})
        else:
            form = {"action": "delete_selected", "_selected_action": jose.pk, "post": "yes"}
            admin_client.post("/admin/accounts/user/", form)
        assert not User.named("jose").exists()

    return delete


def test_reports_and_blocks_stay_and_nothing_keeps_the_name(admin_client, jose, ana, delete_jose):
    Client().post("/accounts/login/", {"login": "jose", "password": PASSWORD})  # another device
    (anas := Client()).force_login(ana)
    anas.post("/@jose/block/", follow=True)
    anas.post("/@jose/report/", {"reason": "spam", "note": "Es @JOSE. No Josefa"})
    report = Report.objects.get()
    Report.objects.update(evidence="12:00 José: “hola”\n12:01 ana: “vete, josé”")
    admin_client.post("/admin/accounts/report/", {"action": "uphold", "_selected_action": report.pk})
    delete_jose()

    report.refresh_from_db()
    assert (report.status, report.reporter, report.note) == ("upheld", ana, "Es @?. No Josefa")
    assert report.evidence == "12:00 ?: “hola”\n12:01 ana: “vete, ?”"
    assert "Deleted player" in admin_client.get(f"/admin/accounts/report/{report.pk}/change/").text
    assert "Deleted player" in anas.get("/accounts/blocks/").text
    stored = [list(model._base_manager.values()) for model in apps.get_models()]
    assert "josé" not in str([stored, [each.get_decoded() for each in Session.objects.all()]]).lower()


def test_the_name_is_held_for_30_days(admin_client, delete_jose, monkeypatch):
    def register_after(days):
        monkeypatch.setattr(timezone, "now", lambda: deleted_at + timedelta(days=days))
        form = {"username": "JOSE", "password1": PASSWORD, "password2": PASSWORD}
        tidy_up()
        return Client().post("/accounts/signup/", form)

    delete_jose()
    deleted_at = timezone.now()
    added = admin_client.post("/admin/accounts/user/add/", {"username": "jose", "usable_password": "false"})
    assert "That name is taken" in added.text
    with pytest.raises(CommandError, match="That name is taken"):
        call_command("token", "jose", "--create")
    assert "That name is taken" in register_after(29.9).text
    assert register_after(30).status_code == 302
    assert not apps.get_model("accounts.HeldName").objects.exists()


def test_a_report_outlives_an_idle_guest(db, make_user, ana):
    guest = make_user(is_guest=True, last_login=timezone.now() - timedelta(days=31))
    Report.objects.create(reporter=ana, reported=guest, reason="spam")
    tidy_up()
    assert not Report.objects.get().reported.is_active


def test_the_migration_takes_names_from_the_log_of_reports(admin_user, jose):
    report = Report.objects.create(reported=jose, reason="spam")
    LogEntry.objects.log_actions(admin_user.pk, [report], CHANGE)
    LogEntry.objects.update(object_repr="José: Spam")
    import_module("accounts.migrations.0007_own_emails_and_nameless_log").take_names_from_the_log(apps, None)
    assert LogEntry.objects.get().object_repr == f"#{report.pk}: Spam"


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
