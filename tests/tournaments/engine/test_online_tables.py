from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from common.refusals import Refusal
from games.matches.models import Clock, Heartbeats, Match, SlowClock
from games.matches.output import audit
from games.matches.output.notices import notices_for
from games.matches.output.records import record_of
from games.matches.output.state import current_state
from games.matches.play import leaving, presence
from games.matches.play.bots import hint
from games.matches.play.finish import abort
from games.matches.play.timeouts import sweep
from games.matches.setup.rematch import rematch
from games.ratings.models import Result
from games.rules.errors import BadRecord
from games.rules.verify import verify_record
from games.web.matchmaking.models import Lapse
from tests.tables import fresh, let_time_pass, play_out, play_turn, start_match
from tests.tournaments import building
from tests.tournaments.engine.playing import GRACE, begin, come, match_of, outcome, wait
from tournaments import tasks
from tournaments.engine import control
from tournaments.engine.advance import advance
from tournaments.engine.matches import online_tables
from tournaments.models import Place, Table

pytestmark = pytest.mark.django_db

PAIRS = {"seats": 4, "teams": True}


def test_a_match_has_the_tournaments_terms_and_no_favours(users):
    ana = users[0]
    begin([ana, "Bot"], private=True, turn_seconds=7, reserve_seconds=9, options={"target": 3})
    match = come(ana)
    state = current_state(match, ana.pk)
    assert (state["status"], state["options"]["target"]) == ("playing", 3)
    assert (state["private"], state["ranked"], state["hints"], state["host"]) == (True, False, False, None)
    assert (state["clock"]["turn"], state["clock"]["reserve"], state["clock"]["limit"]) == (7, 9, None)
    with pytest.raises(Refusal, match="Hints are only"):
        hint(match_id=match.pk, user_id=ana.pk)
    play_out(match)
    with pytest.raises(Refusal, match="has no rematch"):
        rematch(match_id=match.pk, user=ana)


def test_a_smaller_table_has_fewer_seats_and_bots_need_nobody_to_start():
    begin(5, "swiss", options={"seats": 4, "target": 1}, rated=True)
    matches = list(Match.objects.all())
    assert sorted((each.options["seats"], each.status) for each in matches) == [
        (2, "playing"),
        (3, "playing"),
    ]
    assert [audit.problem_with(play_out(each)) for each in matches] == [None, None]
    assert Result.objects.count() == 2


def test_partners_sit_opposite_each_other(users):
    begin([users[:2], users[2:4]], options=PAIRS)
    assert [seat.name for seat in match_of(users[0]).chairs] == ["ana", "carlos", "bea", "dani"]


def test_a_large_round_opens_a_few_tables_at_a_time_and_each_once(monkeypatch):
    monkeypatch.setattr(online_tables, "TABLES_AT_A_TIME", 2)
    tournament = building.make_tournament("swiss", 6, online=True, started=True)
    assert online_tables.attend(tournament) <= timezone.now()
    assert Match.objects.count() == 2
    for _ in range(2):
        assert online_tables.attend(tournament) > timezone.now()
        assert Match.objects.count() == 3


def test_people_are_called_as_the_earlier_ones_arrive_or_fail_to(monkeypatch, make_user):
    monkeypatch.setattr(online_tables, "TABLES_AT_A_TIME", 1)
    monkeypatch.setattr(online_tables, "PEOPLE_ON_THEIR_WAY", 2)
    monkeypatch.setattr(online_tables, "TIME_ON_THE_WAY", timedelta(minutes=1))
    tournament = begin([make_user() for _ in range(6)], "swiss")
    assert advance(tournament.pk) > timezone.now()
    first = Match.objects.get()

    presence.arrive(match_id=first.pk, user_id=first.seated[0].user_id, channel="a socket")
    for _ in range(2):
        advance(tournament.pk)
        assert Match.objects.count() == 2

    Match.objects.update(created_at=timezone.now() - online_tables.TIME_ON_THE_WAY)
    monkeypatch.setattr(online_tables, "TIME_ON_THE_WAY_IN_A_CROWD", timedelta(minutes=2))
    Heartbeats.objects.update(crowded_until=timezone.now() + timedelta(minutes=1))
    advance(tournament.pk)
    assert Match.objects.count() == 2

    Heartbeats.objects.update(crowded_until=None)
    called_at = timezone.now()
    advance(tournament.pk)
    assert Match.objects.latest("created_at").due_at >= called_at + timedelta(seconds=GRACE)
    assert Match.objects.count() == 3


def test_a_small_round_opens_whole_in_one_task(monkeypatch, make_user):
    monkeypatch.setattr(online_tables, "TABLES_AT_A_TIME", 1)
    monkeypatch.setattr(tasks, "SECONDS_BETWEEN_TICKS", 4)
    tournament = building.make_tournament("swiss", [make_user() for _ in range(6)], online=True, started=True)
    tasks.advance(tournament.pk)
    assert Match.objects.count() == 3


def test_an_opponent_who_never_comes_loses_after_the_grace_and_nobody_is_blamed(users):
    ana, bea = users[:2]
    tournament = begin([ana, bea], rated=True)
    match = come(bea)
    wait(GRACE - 30)
    assert outcome(tournament, ana, bea) == [None, None]
    wait(31)
    assert outcome(tournament, ana, bea) == ["absent", 1]
    assert record_of(fresh(match))["result"]["left"] == [match.seat_of(ana.pk).number]
    assert audit.problem_with(fresh(match)) is None
    assert not Lapse.objects.exists()
    assert not Result.objects.exists()


def test_a_pair_with_one_member_missing_is_absent(users):
    tournament = begin([users[:2], users[2:4]], options=PAIRS)
    come(*users[1:4])
    wait(GRACE + 1)
    assert outcome(tournament, users[1], users[2]) == ["absent", 1]


def test_if_nobody_comes_all_are_out(users):
    tournament = begin(users[:4], break_seconds=0)
    wait(GRACE + 1)
    assert outcome(tournament, *users[:4]) == ["absent"] * 4
    assert (building.fresh(tournament).status, tournament.rounds.count()) == ("finished", 1)


def test_a_larger_table_plays_without_its_absentee(users):
    tournament = begin(users[:4], "swiss", options={"seats": 4, "target": 1}, rated=True)
    first, absentee, *others = [seat.user for seat in match_of(users[0]).chairs]
    come(first, *others)
    wait(GRACE + 1)
    match = match_of(first)
    assert [(seat.user, seat.cut) for seat in match.chairs] == [(u, u.username) for u in (first, *others)]
    match = play_out(match)
    assert outcome(tournament, absentee, first, *others) == ["absent", *match.result["places"]]
    assert audit.problem_with(match) is None


def test_resigning_before_the_deal_is_a_walkover_even_if_the_other_is_not_there_yet(users):
    ana, bea = users[:2]
    tournament = begin([ana, bea], rated=True)
    leaving.resign(match_id=come(ana).pk, user_id=ana.pk)
    assert outcome(tournament, ana, bea) == ["absent", 1]
    assert not Lapse.objects.exists()


def test_those_left_at_a_larger_table_keep_their_grace_when_one_resigns(users):
    ana, bea, carlos = users[:3]
    tournament = begin(users[:3], "swiss", game="mentiroso", options={"seats": 3})
    leaving.resign(match_id=come(bea).pk, user_id=ana.pk)
    wait(GRACE - 30)
    assert match_of(bea).status == "starting"
    wait(31)
    assert outcome(tournament, ana, bea, carlos) == ["absent", 1, "absent"]


def test_nobody_waits_for_a_closed_account(users):
    ana, bea = users[:2]
    tournament = building.make_tournament("knockout", [ana, bea], online=True, started=True)
    ana.is_active = False
    ana.save()
    assert outcome(tournament, ana, bea) == ["absent", 1]
    assert not Match.objects.exists()


def test_a_match_that_staff_call_off_is_played_again(users):
    tournament = begin(users[:2])
    first = come(*users[:2])
    abort(match_id=first.pk)
    assert outcome(tournament, *users[:2]) == [None, None]
    assert Table.objects.get().match == match_of(users[0]) != first


def test_a_pair_that_withdraws_in_mid_match_loses_it(users):
    tournament = begin([users[:2], users[2:4]], options=PAIRS)
    match = come(*users[:4])
    control.withdraw(entrant_id=users[0].entries.get().entrant_id, by=users[0])
    assert outcome(tournament, users[1], users[2]) == [2, 1]
    assert audit.problem_with(fresh(match)) is None


def test_a_bot_that_is_disqualified_gives_a_walkover(users):
    tournament = begin(["Bot", users[0]])
    control.disqualify(entrant_id=tournament.entrants.get(seed=1).pk, by=tournament.organiser)
    assert outcome(tournament, users[0]) == [1]
    assert Place.objects.get(entrant__seed=1).absent


def test_cancelling_calls_the_matches_off(users):
    tournament = begin(users[:2])
    match = come(*users[:2])
    control.cancel(tournament_id=tournament.pk, by=tournament.organiser)
    assert fresh(match).status == "aborted"
    assert notices_for(users[0]) == []


def test_the_round_limit_ends_a_match_on_the_score_so_far(users):
    tournament = begin(users[:2], "swiss", round_minutes=2, turn_seconds=600, rated=True)
    match = come(*users[:2])
    while match.position.hand_number == 1:
        match = play_turn(match)
    wait(90)
    assert 0 < current_state(fresh(match), None)["clock"]["limit_left"] <= 30
    wait(31)
    over = fresh(match)
    assert (over.result["reason"], over.result["scores"]) == ("time_limit", list(match.position.scores))
    assert outcome(tournament, *(seat.user for seat in over.chairs)) == match.position.places()
    assert audit.problem_with(over) is None

    record = record_of(over)
    record["result"]["left"] = [0]
    with pytest.raises(BadRecord, match="does not fit"):
        verify_record(record)


def test_downtime_is_charged_to_neither_the_grace_nor_the_limit(users):
    begin(users[:2], "swiss", round_minutes=1, turn_seconds=600)
    wait(10 * GRACE, site_up=False)
    wait(GRACE - 30)
    match = come(*users[:2])
    wait(3600, site_up=False)
    wait(30)
    assert fresh(match).status == "playing"
    wait(31)
    assert fresh(match).result["reason"] == "time_limit"


def test_the_last_match_of_a_round_counts_once_though_nobody_heard_it_end(users):
    """Nothing runs after a commit in this test, as when the worker dies just then."""
    tournament = begin(users[:2], "swiss", format_options={"rounds": 2}, options={"target": 1})
    match = play_out(come(*users[:2]))
    assert building.fresh(tournament).due_at <= timezone.now() + timedelta(seconds=10)
    for _ in range(3):
        advance(tournament.pk)
    assert list(Place.objects.values_list("place", "score")) == [(s.place, s.score) for s in match.chairs]


def test_a_match_that_ends_as_the_limit_runs_out_keeps_its_own_result(users):
    tournament = begin(users[:2], round_minutes=1, turn_seconds=600, options={"target": 1}, rated=True)
    match = come(*users[:2])
    let_time_pass(61)
    match = play_out(fresh(match))
    sweep()
    assert fresh(match).result["reason"] == "target"
    assert outcome(tournament, *(seat.user for seat in match.chairs)) == match.result["places"]
    assert Result.objects.count() == 1


def test_a_player_is_taken_to_their_table_from_any_page(client, users):
    begin(users[:2])
    client.force_login(users[0])
    answer = client.get(reverse("lobby:notices"), {"at": "/history/"}).json()
    assert answer["go"] == match_of(users[0]).get_absolute_url()
    assert "Copa del bar, round 1" in answer["html"]
    assert len(notices_for(users[0])) == 1
    assert notices_for(users[2]) == []


@pytest.mark.parametrize(("clock", "taken"), [(Clock(), False), (SlowClock(3), True)])
def test_only_a_live_match_keeps_a_player_from_being_taken_to_their_table(client, users, clock, taken):
    other = start_match([users[0], users[2]], clock=clock)
    begin(users[:2])
    client.force_login(users[0])
    assert bool(client.get(reverse("lobby:notices"), {"at": other.get_absolute_url()}).json()["go"]) == taken


def test_the_table_names_the_tournament_and_leads_back_to_it(client, users):
    tournament = begin(users[:2], name="<b>Copa</b>", round_minutes=25)
    page = client.get(match_of(users[0]).get_absolute_url()).text
    assert "<h1>Round 1 · &lt;b&gt;Copa&lt;/b&gt;</h1>" in page
    assert "25 min from the deal" in page
    assert f'href="{tournament.get_absolute_url()}">Back to the tournament' in page
