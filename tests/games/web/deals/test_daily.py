from datetime import UTC, date, datetime
from unittest.mock import patch

import pytest
from django.utils import timezone

from accounts.personal_data import delete_account
from common.process_pool import ThoughtFailed
from common.refusals import Refusal
from games.bots.simulation import score_first_hand
from games.matches.models import Match
from games.matches.output.audit import problem_with
from games.matches.play import moves
from games.matches.play.bots import hint
from games.matches.play.leaving import resign
from games.matches.setup import seating
from games.matches.setup.rematch import rematch
from games.ratings.models import Rating
from games.web.deals import board, daily
from games.web.deals.models import DailyTry, Score
from games.web.deals.receivers import daily_tries
from tests.access.world import cards_in
from tests.games.web.deals.playing import end_the_day, fix_deal, play_first_legal, scored
from tests.tables import fresh, play_turn

pytestmark = pytest.mark.django_db

WON, DRAWN = 3, 9


def try_in(match):
    return DailyTry.objects.get(match=match)


def test_the_same_play_gets_the_same_cards_and_answers_and_moves_no_rating(make_user):
    fix_deal(WON, bot="random")
    first, second = (play_first_legal(daily.start(make_user())) for _ in range(2))

    assert first.moves.count() == 36
    assert list(first.moves.values("move", "events")) == list(second.moves.values("move", "events"))
    assert try_in(first).score == Score(*first.result["scores"])
    assert problem_with(first) is None
    assert not Rating.objects.exists()


def test_a_cut_changes_nothing(make_user):
    deal, match = fix_deal(WON), daily.start(ana := make_user())
    seating.get_ready(match_id=match.id, user_id=ana.pk, cut="mine")
    assert fresh(match).shuffle == deal.shuffle


def test_the_bot_is_neither_hurried_nor_stood_in_for(make_user):
    fix_deal(WON, bot="expert")
    match = daily.start(make_user())
    match = match if match.is_sites_turn else play_turn(match)
    with (
        patch.object(moves, "ask_bot", side_effect=ThoughtFailed("busy")) as ask,
        pytest.raises(ThoughtFailed),
    ):
        moves.choose_move(match, effort=0)
    assert "effort" not in ask.call_args.kwargs


def test_a_level_hand_is_a_draw_and_its_record_verifies(make_user):
    fix_deal(DRAWN)
    match = play_first_legal(daily.start(make_user()))
    assert (try_in(match).score, match.result["places"], match.moves.count()) == (Score(2, 2), [1, 1], 36)
    assert problem_with(match) is None


def test_there_is_one_try_with_no_hint_or_rematch(client, make_user):
    client.force_login(ana := make_user())
    assert client.post("/daily/play/").url == client.post("/daily/play/").url
    match = Match.objects.get()
    with pytest.raises(Refusal, match="Hints are only"):
        hint(match_id=match.id, user_id=ana.pk)

    resign(match_id=match.id, user_id=ana.pk)
    with pytest.raises(Refusal, match="only once"):
        rematch(match_id=match.id, user=ana)
    assert client.post("/daily/play/").url == "/daily/"
    assert Match.objects.count() == 1
    assert "has no score" in client.get("/daily/").text


def test_the_day_is_the_sites_own(settings):
    settings.TIME_ZONE = "Europe/Madrid"
    with (
        patch.object(timezone, "now", return_value=datetime(2026, 3, 28, 23, 30, tzinfo=UTC)),
        timezone.override("America/Lima"),
    ):
        deal = daily.deal_of(daily.today())
        # Summer time begins that night.
        assert (deal.day, deal.closes_at) == (date(2026, 3, 29), datetime(2026, 3, 29, 22, tzinfo=UTC))


def test_each_day_has_its_own_deal_and_closes_the_try_left_open(make_user):
    old = daily.start(ana := make_user())
    end_the_day()
    assert daily.start(ana).seed != old.seed
    assert fresh(old).result["reason"] == "resigned"


def test_a_hand_finished_after_its_day_keeps_the_streak_but_is_off_the_board(make_user):
    fix_deal(WON)
    match = daily.start(ana := make_user())
    end_the_day()
    played = try_in(play_first_legal(fresh(match)))
    assert (played.score, board.rows_of(played.deal, played)) == (Score(3, 1), [])
    assert daily.streak(ana.pk, daily.today()) == 1


def test_a_streak_counts_days_played_out_and_waits_for_today(make_user):
    ana = make_user()
    for plays in (True, False, True, True):
        if plays:
            scored(ana, 0, 4)
        end_the_day()
    assert daily.streak(ana.pk, daily.today()) == 2
    match = daily.start(ana)
    assert daily.streak(ana.pk, daily.today()) == 2
    resign(match_id=match.id, user_id=ana.pk)
    assert daily.streak(ana.pk, daily.today()) == 0


def test_the_board_has_registered_leaders_the_expert_and_the_viewer(make_user, monkeypatch):
    monkeypatch.setattr(board, "LEADERS", 3)
    scores = {"ana": (3, 1), "bea": (5, 0), "cris": (4, 2), "dani": (2, 2), "eva": (0, 4)}
    tries = {name: scored(make_user(name), *score) for name, score in scores.items()}
    scored(make_user(is_guest=True), 9, 0)
    scored(make_user(is_bot=True), 8, 0)
    deal = daily.deal_of(daily.today())
    deal.expert_points, deal.expert_conceded = 4, 1

    rows = [(row.place, row.played and str(row.played.user)) for row in board.rows_of(deal, tries["eva"])]
    assert rows == [(1, "bea"), (None, None), (2, "ana"), (2, "cris"), (5, "eva")]


def test_the_expert_plays_the_players_seat_against_the_same_bot(make_user):
    deal = fix_deal(2, bot="random")
    daily.play_as_expert(deal.day)
    deal.refresh_from_db()

    match = daily.start(make_user())
    match.seats.filter(number=0).update(user=None, bot="expert")
    match = fresh(match)
    while not match.is_over:
        match = play_turn(match)
    assert deal.expert_score == Score(*match.result["scores"])
    assert match.result["scores"] != score_first_hand(deal.game, deal.options, deal.shuffle, ["random"] * 2)


def test_the_line_to_share_has_totals_and_no_card_or_match(client, make_user):
    client.force_login(ana := make_user())
    scored(ana, 1, 3)
    end_the_day()
    played = scored(ana, 5, 2)
    line = client.get("/daily/").context["share_line"]
    _name, _day, *rest = line.split(" · ")
    assert rest == [f"{played.score} against the bot", "2 days in a row", "http://testserver/daily/"]


def test_anothers_hand_opens_to_whoever_has_finished_and_to_all_after_the_day(client, make_user):
    fix_deal(WON)
    match = play_first_legal(daily.start(make_user()))
    addresses = [f"/matches/{match.id}/replay/hands/1/", f"/api/v1/matches/{match.id}/record"]

    def sees():
        shown = {bool(cards_in(client.get(address).json())) for address in addresses}
        day = client.get(try_in(match).deal.get_absolute_url(), follow=True)
        return shown | {match.id in day.text}

    client.force_login(bea := make_user())
    own = daily.start(bea)
    assert sees() == {False}
    assert client.get(match.get_absolute_url(), follow=True).request["PATH_INFO"] == "/daily/"
    assert client.get(f"/api/v1/matches/{own.id}/record").status_code == 409
    resign(match_id=own.id, user_id=bea.pk)
    assert sees() == {True}
    client.logout()
    assert sees() == {False}
    end_the_day()
    assert sees() == {True}


@pytest.mark.parametrize("day", ["2026-02-30", "soon", "2001-01-01", "9999-12-31"])
def test_a_day_with_no_deal_is_not_found(client, day):
    assert client.get(f"/daily/{day}/").status_code == 404


def test_tries_are_exported_and_deleted_with_the_account(make_user):
    played = scored(ana := make_user(), 5, 2)
    assert list(daily_tries(ana)) == [
        {"day": daily.today(), "match": played.match_id, "points": 5, "conceded": 2, "late": False}
    ]
    delete_account(ana)
    assert not DailyTry.objects.exists()
