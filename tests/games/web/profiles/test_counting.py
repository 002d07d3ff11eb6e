from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import pytest
from django.db import connection

from accounts.personal_data import delete_account
from games.matches.play.finish import abort
from games.matches.play.leaving import resign
from games.ratings.rebuild import set_void
from games.web.profiles.counting import count, count_waiting
from games.web.profiles.models import Appearance, Rivalry, Totals, Uncounted
from games.web.profiles.receivers import head_to_head, statistics
from tests.running_site import wait_until
from tests.tables import play_out, play_turn, start_match


def record(user):
    totals = Totals.objects.filter(user=user)
    return sum(each.wins for each in totals), sum(each.losses for each in totals)


def rivalry(user, rival):
    row = Rivalry.objects.get(user=user, rival=rival, with_private=True)
    return row.wins, row.losses, row.ties


def test_a_match_is_counted_once_and_after_its_last_move(db, ana, luis):
    match = play_out(start_match([ana, luis], "mentiroso"))
    assert not Totals.objects.exists()
    count_waiting()
    count(match.pk)
    winner, loser = (ana, luis) if match.result["places"][0] == 1 else (luis, ana)
    assert (record(winner), record(loser), rivalry(winner, loser)) == ((1, 0), (0, 1), (1, 0, 0))
    plays = Counter(move.seat for move in match.moves.all() if move.move["type"] == "play")
    assert Totals.objects.get(user=ana).counts["plays"] == plays[0]
    assert not Uncounted.objects.exists()


def test_a_match_in_play_or_called_off_leaves_no_trace(db, ana, luis):
    match = play_turn(start_match([ana, luis], "mentiroso"))
    count(match.pk)
    abort(match_id=match.pk)
    count_waiting()
    assert not any(model.objects.exists() for model in (Appearance, Totals, Rivalry, Uncounted))


def test_voiding_takes_a_match_back_and_restoring_returns_it(db, ana, luis, beat):
    beat(luis, ana, ranked=True)
    match = play_out(start_match([ana, luis], "mentiroso", ranked=True))
    count_waiting()
    everything = Totals.objects.order_by("pk").values
    before = list(everything())

    set_void([match.pk], void=True)
    count_waiting()
    assert (record(ana), record(luis), rivalry(ana, luis)) == ((0, 1), (1, 0), (0, 1, 0))
    assert [each.counts for each in Totals.objects.filter(ladder="mentiroso")] == [{}, {}]

    set_void([match.pk], void=False)
    count_waiting()
    assert list(everything()) == before


def test_a_partner_is_no_rival_and_a_leaver_loses(db, ana, luis, make_user):
    eva, paco = make_user(), make_user()
    match = start_match([ana, luis, eva, paco], options={"teams": True})
    for leaver in (eva, luis, paco):
        resign(match_id=match.pk, user_id=leaver.pk)
    count_waiting()
    assert (record(ana), record(eva)) == ((1, 0), (0, 1))
    assert (rivalry(ana, luis), rivalry(eva, luis)) == ((1, 0, 0), (0, 0, 1))
    assert not Rivalry.objects.filter(user=ana, rival=eva).exists()


def test_a_damaged_match_does_not_stop_the_others(db, ana, luis, beat, caplog):
    damaged = play_turn(start_match([ana, luis]))
    resign(match_id=damaged.pk, user_id=ana.pk)
    damaged.moves.update(move={})
    beat(ana, luis)
    count_waiting()
    assert record(ana) == (1, 0)
    assert caplog.text.count(f"{damaged.pk} is set aside") == 1


def test_totals_are_exported_and_go_with_the_account(db, ana, luis, beat):
    match = beat(ana, luis)
    assert [row["wins"] for row in statistics(ana)] == [1]
    delete_account(ana)
    count(match.pk)
    assert not any(model.objects.filter(user=ana).exists() for model in (Appearance, Totals, Rivalry))
    assert list(head_to_head(luis)) == [{"player": "Deleted player", "wins": 0, "losses": 1, "ties": 0}]


@pytest.mark.usefixtures("site")
def test_matches_with_shared_players_counted_together_count_once(make_user):
    users = [make_user() for _ in range(3)]
    matches = [start_match(order) for order in permutations(users)]

    def finish_and_count(match):
        try:
            for seat in match.seated[1:]:
                resign(match_id=match.pk, user_id=seat.user_id)
            for each in matches:  # the site's own worker joins in too
                count(each.pk)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(matches)) as pool:
        list(pool.map(finish_and_count, matches))
    assert [record(user) for user in users] == [(2, 4)] * 3
    assert {rivalry(*pair) for pair in permutations(users, 2)} == {(2, 2, 2)}


@pytest.mark.usefixtures("site")
def test_the_worker_counts_a_finished_match(make_user):
    winner, loser = make_user(), make_user()
    resign(match_id=start_match([winner, loser]).pk, user_id=loser.pk)
    wait_until(lambda: record(winner) == (1, 0))


def test_counting_stops_when_its_time_is_up_and_goes_on_from_there(db, ana, luis):
    for _ in range(3):
        resign(match_id=start_match([ana, luis]).id, user_id=luis.pk)
    count_waiting(seconds=-1)
    assert record(ana) == (1, 0)
    count_waiting()
    assert record(ana) == (3, 0)
