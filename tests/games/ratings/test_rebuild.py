from datetime import timedelta
from random import Random

import pytest
from django.contrib.auth.models import Permission
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from games.matches.output.state import current_state
from games.matches.play import leaving
from games.ratings import rebuild as rebuilding
from games.ratings import replay
from games.ratings.audit import problems
from games.ratings.models import Rating, RatingChange, Result
from games.ratings.rebuild import ladders_behind, rebuild, set_void
from games.ratings.tasks import rebuild_ladders_behind
from tests.games.ratings.results import everything, play, ratings
from tests.tables import fresh, start_match

MATCHES = "/admin/matches/match/"


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    for module in (replay, rebuilding):
        monkeypatch.setattr(module, "BATCH", 2)


def season(users, *, without=None):
    rng, start = Random(1), timezone.now()
    for day in range(40):
        table = rng.sample([*users, "casual", "random"], rng.choice([2, 3, 4]))
        left = [table[-1]] if rng.random() < 0.2 else []
        ladder = rng.choice(["escoba-multi", "mentiroso"])
        if without not in table:
            play(*table, ladder=ladder, left=left, at=start + timedelta(days=day / 2.7))


def resigned_match(winner, leaver):
    match = start_match([winner, leaver], ranked=True)
    leaving.resign(match_id=match.id, user_id=leaver.pk)
    return fresh(match)


def test_a_rebuild_reproduces_the_live_ratings_exactly(ana, luis, eva):
    season([ana, luis, eva])
    live = everything()
    assert RatingChange.objects.filter(weight__range=(0.01, 0.99)).exists()
    assert rebuild() == 0

    Rating.objects.filter(user=ana).delete()
    Rating.objects.update(mu=1, matches=99)
    RatingChange.objects.exclude(user=None).update(mu_before=0, mu_after=0, weight=0, reasons=[])
    call_command("rebuild_ratings")
    assert everything() == live


def test_voiding_a_player_is_as_if_they_had_never_played_and_can_be_undone(ana, luis, eva):
    season([ana, luis, eva], without=eva)
    never_played = ratings()
    Result.objects.all().delete()
    Rating.objects.all().delete()
    season([ana, luis, eva])
    live = everything()

    call_command("rebuild_ratings", "--void-player", "Éva")
    assert ratings() == never_played != live[0]
    assert list(problems()) == []
    call_command("rebuild_ratings", "--restore-player", "eva")
    assert everything() == live


@pytest.mark.parametrize("interruption", ["a match ends", "a match is voided"])
def test_whatever_happens_between_two_of_its_transactions_the_rebuild_ends_right(
    ana, luis, eva, interruption
):
    keys = [play(*pair)[0].result.key for pair in [(ana, luis), (luis, eva), (eva, ana)] * 4]
    set_void([keys.pop(0)])
    busy = False

    def interrupt(execute, sql, *arguments):
        nonlocal busy
        if sql.startswith("SAVEPOINT") and keys and not busy:
            busy, key = True, keys.pop(0)
            play(ana, eva) if interruption == "a match ends" else set_void([key])
            busy = False
        return execute(sql, *arguments)

    with connection.execute_wrapper(interrupt):
        rebuild()
    assert len(keys) < 6
    assert list(problems()) == []


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (["--void-player", "nobody"], "nobody"),
        (["--void-match", "nothing"], "nothing"),
        (["--restore-player", "luis"], "both"),
    ],
)
def test_a_mistake_in_the_command_voids_nothing(ana, luis, mistake, message, settings):
    settings.LANGUAGE_CODE = "en"
    play(ana, luis)
    with pytest.raises(CommandError, match=message):
        call_command("rebuild_ratings", "--void-player", "ana", *mistake)
    assert not Result.objects.get().void


def test_a_voided_match_says_so_and_passes_the_audit(ana, luis):
    match = resigned_match(ana, luis)
    assert current_state(match, None)["void"] is False
    call_command("rebuild_ratings", "--void-match", match.id)
    state = current_state(match, None)
    assert state["void"] is True
    rating = state["players"][0]["rating"]
    assert (rating["before"], rating["after"], rating["reasons"]) == (1500, 1500, [{"code": "void"}])
    call_command("audit")


def test_staff_void_one_players_matches_in_the_admin_and_the_worker_rebuilds(
    admin_client, ana, luis, make_user
):
    cheated, honest = resigned_match(ana, luis), resigned_match(make_user("mariana"), luis)
    assert "player=ana" in admin_client.get(MATCHES, {"q": "ana"}).text
    everyone = {"select_across": 1, "index": 0, "_selected_action": cheated.id}
    for name in ("anna", "ana"):
        admin_client.post(f"{MATCHES}?player={name}", {"action": "void_matches", **everyone})
    assert dict(Result.objects.values_list("key", "void")) == {cheated.id: True, honest.id: False}
    assert "still to be rebuilt" in next(problems())

    rebuild_ladders_behind()
    assert (ladders_behind(), list(problems()), luis.ratings.get().matches) == ([], [], 1)
    admin_client.post(MATCHES, {"action": "restore_matches", **everyone})
    rebuild_ladders_behind()
    assert luis.ratings.get().matches == 2


def test_voiding_needs_its_own_permission(client, ana, luis, make_user):
    match, staff = resigned_match(ana, luis), make_user(is_staff=True)
    client.force_login(staff)
    for permission, voids in (("change_match", False), ("change_result", True)):
        staff.user_permissions.add(Permission.objects.get(codename=permission))
        client.post(MATCHES, {"action": "void_matches", "_selected_action": match.id})
        assert Result.objects.get().void is voids
