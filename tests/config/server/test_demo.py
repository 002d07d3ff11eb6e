from collections import Counter

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db.models import F
from django.utils import timezone
from filelock import FileLock

from accounts.models import User
from config.server.demo import steps
from config.server.demo.schedule import Size, sample_matches
from games.matches.models import Match, Move, Seat
from games.matches.play.leaving import resign
from games.matches.timing import downtime
from games.ratings.models import Ladder, Rating, Result
from games.ratings.policy import MATCHES_TO_ESTABLISH
from games.rules.catalog import GAMES
from games.web.profiles.counting import count_waiting
from games.web.profiles.models import Totals
from tests.tables import start_match
from tests.tournaments.building import add_entrant
from tests.undoing import undone
from tournaments.engine.advance import advance
from tournaments.models import Table, Tournament

pytestmark = pytest.mark.django_db

LADDERS = {ladder for game in GAMES.values() for ladder in game.ladders}
SMALL = Size(players=5, matches=1)


@pytest.fixture(autouse=True)
def _small(monkeypatch):
    monkeypatch.setattr("config.server.management.commands.demo.Size", lambda: SMALL)


def every_row():
    # A ladder's row is only a lock, and stays once made.
    return {
        model: list(model.objects.order_by("pk").values())
        for model in apps.get_models()
        if model is not Ladder
    }


def test_the_full_schedule_establishes_everyone_on_every_ladder():
    planned = sample_matches(Size())
    played = Counter((each.game.ladder(each.options), player) for each in planned for player in each.players)
    assert len(played) == len(LADDERS) * Size().players
    assert min(played.values()) >= MATCHES_TO_ESTABLISH
    assert len({each.match_id for each in planned}) == len(planned)


def test_the_demo_passes_the_audit_until_a_move_or_a_rating_is_altered(client):
    call_command("demo")
    assert set(Rating.objects.values_list("ladder", flat=True)) == LADDERS
    assert set(Match.objects.values_list("status", "due_at")) == {("finished", None)}
    dates = list(Result.objects.order_by("pk").values_list("created_at", flat=True))
    assert dates == sorted(dates)
    assert dates[0] + SMALL.age / 4 < dates[-1] < timezone.now()
    assert not any(user.has_usable_password() or user.email for user in User.objects.all())
    assert sum(each.wins + each.losses for each in Totals.objects.all()) == Seat.objects.count()
    assert "Sample players" in client.get("/history/of/Paco.demo/").text
    finished, coming = Tournament.objects.filter(online=True).order_by("starts_at")
    assert (finished.status, finished.online, coming.status) == ("finished", True, "open")
    assert not finished.entrants.filter(final_place=None).exists()
    assert (
        Table.objects.filter(round__tournament=finished).count()
        == Match.objects.filter(ranked=False).count()
        == 6
    )
    league = Tournament.objects.get(over_weeks=True)
    assert Counter(league.season.events.values_list("status", flat=True)) == {
        "finished": 3,
        "running": 1,
        "open": 1,
    }
    assert "Paco.demo" in client.get(league.season.get_absolute_url()).text
    assert "Matchday 4" in client.get(league.get_absolute_url()).text
    assert "1 match in hand" in client.get(f"{league.get_absolute_url()}standings/").text
    call_command("audit")

    move = Move.objects.filter(match__game="escoba").earliest("pk")
    for alter, problem in (
        (
            lambda: Move.objects.filter(pk=move.pk).update(
                move={**move.move, "capture": [move.move["card"]]}
            ),
            "move 1",
        ),
        (
            lambda: Rating.objects.filter(pk=Rating.objects.earliest("pk").pk).update(mu=F("mu") + 1),
            "The rating of",
        ),
    ):
        with undone():
            alter()
            with pytest.raises(CommandError, match=problem):
                call_command("audit")


def test_a_repeat_adds_nothing_and_removal_leaves_the_site_as_it_was(make_user, capsys):
    users = [make_user("lucia.demo"), make_user()]  # a real player has a sample's name
    resign(match_id=start_match(users, ranked=True).id, user_id=users[0].pk)
    start_match(users[:1], bots=["casual"])
    count_waiting()
    downtime.heartbeats()  # whose one row any site that has run has
    before = every_row()
    call_command("demo")
    assert User.objects.get(username="Lucía.demo2").is_sample
    filled = every_row()
    call_command("demo")
    assert every_row() == filled
    call_command("demo", "--remove")
    assert every_row() == before
    assert "Sample players removed: 5" in capsys.readouterr().out


def test_a_run_that_was_stopped_is_finished_by_the_next(monkeypatch):
    with monkeypatch.context() as stopped:
        stopped.setattr("config.server.demo.matches.sample_matches", lambda size: sample_matches(size)[:3])
        call_command("demo")
    assert dict(steps.add_all(SMALL))["matches"] == len(sample_matches(SMALL)) - 3
    call_command("audit")


def test_a_league_that_was_stopped_is_finished_by_the_next(monkeypatch):
    monkeypatch.setattr("config.server.demo.matches.sample_matches", lambda size: [])
    with monkeypatch.context() as stopped:
        stopped.setattr("tournaments.engine.league.reports._confirm", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            call_command("demo")
    assert dict(steps.add_all(SMALL))["seasons"] == 1
    assert Table.objects.filter(round__tournament__over_weeks=True).exclude(decided_at=None).count() == 5


def test_a_sample_player_in_a_real_history_is_kept(make_user, capsys):
    ana, paco = make_user(), make_user("paco")
    call_command("demo")
    resign(match_id=start_match([ana, paco], ranked=True).id, user_id=paco.pk)
    User.objects.filter(pk=paco.pk).update(is_sample=True)
    call_command("demo", "--remove")
    assert "Kept, because real players have met them: paco\n" in capsys.readouterr().out
    assert {seat.user for seat in Seat.objects.all()} == set(User.objects.all()) == {ana, paco}
    call_command("audit")


@pytest.mark.parametrize("entered", [True, False])
def test_the_open_tournament_stays_only_if_a_real_player_has_entered(entered, make_user, monkeypatch):
    monkeypatch.setattr("config.server.demo.matches.sample_matches", lambda size: [])
    call_command("demo")
    coming, ana = Tournament.objects.get(status="open"), make_user()
    if entered:
        add_entrant(coming, ana)
    else:
        Tournament.objects.filter(pk=coming.pk).update(starts_at=timezone.now(), break_seconds=0)
        advance(coming.pk)
        assert Match.objects.filter(status__in=Match.UNFINISHED).count() == 4
    call_command("demo", "--remove")
    assert list(Tournament.objects.values_list("pk", "members__user")) == [(coming.pk, ana.pk)] * entered
    assert not Match.objects.exists()
    call_command("audit")


def test_only_one_runs_at_a_time(settings):
    with FileLock(settings.DATA_DIR / "demo.lock"), pytest.raises(CommandError, match="Another"):
        call_command("demo")
