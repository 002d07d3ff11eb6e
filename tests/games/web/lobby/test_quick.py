"""Quick games, and the level that suits a player."""

from datetime import timedelta

import pytest
from django.db.models import F

from accounts.badge import badge_counts
from games.matches.models import ClockPreset, Match, NoClock, SlowClock
from games.matches.play import moves
from games.matches.play.decide import Attempt, Change
from games.matches.play.leaving import resign
from games.matches.play.timeouts import sweep
from games.matches.setup.bot_level import suited_level
from games.matches.setup.seating import get_ready
from tests.tables import fresh, let_time_pass, play_turn, start_match

pytestmark = pytest.mark.django_db


def quick(client, game="escoba"):
    return Match.objects.get(pk=client.post(f"/play/{game}/bots/").url.split("/")[-2])


def at_their_turn(match, user):
    get_ready(match_id=match.pk, user_id=user.pk, cut="")
    match = play_turn(fresh(match))
    while match.seat_to_move.bot:
        match = play_turn(match)
    return match


def played(user, level, *, won, game="escoba"):
    match = start_match([user], game, bots=[level])
    resign(match_id=match.pk, user_id=user.pk)
    if won:
        Match.objects.filter(pk=match.pk).update(result=fresh(match).result | {"places": [1, 2]})
        match.seats.update(place=3 - F("place"))
    return match


@pytest.mark.parametrize(("game", "bots"), [("escoba", ["casual"]), ("mentiroso", ["casual", "casual"])])
def test_it_has_no_clock_and_as_many_bots_as_its_game_wants(client, game, bots):
    match = quick(client, game)
    assert (match.clock, [seat.bot for seat in match.seated]) == (NoClock(), ["", *bots])


def test_it_has_the_usual_clock_where_staff_allow_no_untimed_matches(client):
    ClockPreset.objects.filter(pace="none").update(enabled=False)
    assert quick(client).is_live


def test_one_left_half_played_is_taken_up_again_but_no_other_table_is(client, ana, make_user):
    others = [
        start_match([ana, make_user()], clock=NoClock()),
        start_match([ana], bots=["casual"] * 2, clock=NoClock()),
        quick(client, "mentiroso"),
    ]
    match = quick(client)
    assert match not in others
    assert quick(client) == at_their_turn(match, ana)
    resign(match_id=match.pk, user_id=ana.pk)
    assert quick(client) not in [match, *others]


def test_it_never_calls_its_player_even_when_it_is_called_off(client, ana):
    match = at_their_turn(quick(client), ana)
    assert not badge_counts([ana.pk]).get(ana.pk)
    assert client.get("/matches/next/").url == "/"
    page = client.get(match.get_absolute_url()).text
    assert ("push-offer" in page, "onward-feed" in page) == (False, False)
    assert not ana.notifications.exists()
    let_time_pass(31 * 86400)
    sweep()
    assert (fresh(match).status, ana.notifications.exists()) == ("aborted", False)


def test_a_match_against_bots_with_days_on_its_clock_still_calls(ana):
    at_their_turn(start_match([ana], bots=["casual"], clock=SlowClock(1)), ana)
    assert (badge_counts([ana.pk])[ana.pk], ana.notifications.get().kind) == (1, "your_turn")


@pytest.mark.parametrize(("hours", "heading"), [(23, "in-progress"), (25, "set-aside")])
def test_it_heads_the_lobby_for_a_day_and_is_then_folded_away(client, ana, hours, heading):
    at_their_turn(quick(client), ana)
    Match.objects.update(created_at=F("created_at") - timedelta(hours=hours))
    page = client.get("/").text
    headings = ("in-progress", "your-turn", "their-turn", "set-aside")
    assert [each for each in headings if f'id="{each}"' in page] == [heading]


def test_its_moves_go_in_batches_as_a_live_matchs_do(client, ana):
    match = at_their_turn(quick(client), ana)
    let_time_pass(0)
    attempt = Attempt(match.pk, match.version, moves.choose_move(match), ana.pk)
    assert isinstance(moves.make_together([attempt])[attempt], Change)
    assert fresh(match).version == match.version + 1


@pytest.mark.parametrize(
    ("history", "level"),
    [
        ("", "casual"),
        ("+casual", "casual"),
        ("+casual +casual", "strong"),
        ("+casual -casual +casual", "casual"),
        ("+casual +casual +strong", "strong"),
        ("+random", "casual"),
        ("-strong -strong", "strong"),
        ("-strong -strong -strong", "casual"),
        ("+expert +expert", "expert"),
        ("-random -random -random", "random"),
    ],
)
def test_the_level_follows_runs_of_wins_and_losses(ana, history, level):
    for outcome in history.split():
        played(ana, outcome[1:], won=outcome[0] == "+")
    assert suited_level(ana, "escoba") == level


def test_other_games_and_matches_against_people_say_nothing_of_it(ana, make_user):
    played(ana, "expert", won=True, game="mentiroso")
    resign(match_id=start_match([ana, make_user()], bots=["expert"]).pk, user_id=ana.pk)
    resign(match_id=(match := start_match([ana, make_user()])).pk, user_id=match.seated[1].user_id)
    assert suited_level(ana, "escoba") == "casual"


def test_the_table_suggests_the_level_and_its_rematch_or_a_quick_game_seats_it(client, ana):
    first = played(ana, "casual", won=True).get_absolute_url()
    assert client.get(f"{first}rematch/terms/").json()["advice"] == {
        "text": "The level that suits you for now: Casual bot."
    }
    second = played(ana, "casual", won=True)
    url = second.get_absolute_url()
    assert client.get(f"{url}rematch/terms/").json()["advice"]["level"] == "strong"
    assert "A bot must be one of" in client.post(f"{url}rematch/", {"level": "god"}, follow=True).text
    client.post(f"{url}rematch/", {"level": "strong"})
    for match in (fresh(second).rematch, quick(client)):
        assert [seat.bot for seat in match.seated] == ["", "strong"]
