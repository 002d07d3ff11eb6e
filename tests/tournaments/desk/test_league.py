"""A league's desk: what it lists, settling in one tap, and moving dates."""

import re
from datetime import UTC, datetime, timedelta
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.tournaments.building import decide_round, fresh, league, open_tables
from tests.tournaments.desk.evening import NO_RESULT, NOT_DONE, decide, report
from tests.tournaments.desk.pages import at, form_on, logged_in, press, stored, submit
from tournaments.desk.league import a_week_more
from tournaments.engine.advance import advance
from tournaments.engine.league import calendar, playing, reports
from tournaments.engine.results import Outcome
from tournaments.models import Round, Table, Tournament

pytestmark = pytest.mark.django_db

HOME_WIN, AWAY_WIN = Outcome((1, 2), (21, 9)), Outcome((2, 1), (20, 21))


def under_way(entrants=4, days_ago=10, **terms):
    """By default, matchday 1 is three days overdue."""
    made = league(entrants, **terms)
    calendar.move_round(made.rounds.first().pk, made.organiser, timezone.now() - timedelta(days_ago), True)
    return fresh(made), logged_in(made.organiser), open_tables(made)


def side(table, index):
    return {"table_id": table.pk, "entrant_id": table.places.all()[index].entrant_id}


def listed(page):
    """The ids of the tables under each heading."""
    parts = re.findall(r"<h2[^>]*>([^<]*)(.*?)(?=<h2|$)", page.text, re.DOTALL)
    found = {
        title.strip(): [int(pk) for pk in re.findall(r'id="table-(\d+)"', part)] for title, part in parts
    }
    return {title: tables for title, tables in found.items() if tables}


def typed(moment):
    return f"{timezone.localtime(moment):%Y-%m-%dT%H:%M}"


def test_each_table_is_listed_once_under_what_it_needs():
    made, client, tables = under_way(12)
    disputed, objected, on_a_slip, reported, postponed, played = tables[:6]
    reports.report(**side(disputed, 0), outcome=HOME_WIN)
    reports.report(**side(disputed, 1), outcome=AWAY_WIN)
    reports.report(**side(objected, 0), outcome=HOME_WIN)
    reports.object_to(**side(objected, 1))
    report(on_a_slip, "first")
    reports.report(**side(reported, 1), outcome=AWAY_WIN)
    calendar.postpone(postponed.pk, made.organiser, timezone.now() + timedelta(days=20))
    decide(played)

    page = client.get(at(made, "desk"))
    assert listed(page) == {
        "Disputes": [disputed.pk, objected.pk],
        "To confirm": [on_a_slip.pk],
        "Overdue": [reported.pk],
        "Matchday 2": [table.pk for table in tables[6:12]],
        "From other matchdays": [postponed.pk],
    }
    assert page.text.count("The other side objects") == 1
    assert f"Sent by {disputed.places.last().entrant}" in page.text
    assert 'name="verdict"' not in page.text  # no walkover is offered over a report
    assert listed(client.get(at(made, "desk") + "?round=1"))["Matchday 1"] == [postponed.pk, played.pk]
    assert "Matchday 11" in listed(client.get(at(made, "desk") + "?round=11"))


def test_a_dispute_is_settled_by_taking_one_report():
    made, client, (table, *_) = under_way(days_ago=1)
    reports.report(**side(table, 0), outcome=HOME_WIN)
    reports.report(**side(table, 1), outcome=AWAY_WIN)
    page = client.get(at(made, "desk"))
    _homes, aways = re.findall(r'name="version" value="(\w+)"', page.text)
    assert "Disputes" not in listed(submit(client, page, at(made, "desk_confirm", table.pk), version=aways))
    assert "Matchday 1: Player" in client.get(at(made, "log")).text
    assert stored(table) == [(2, 20, False), (1, 21, False)]


@pytest.mark.parametrize(
    ("button", "absent"),
    [("Walkover for {0}", [False, True]), ("Walkover for {1}", [True, False]), ("Nobody came", [True, True])],
)
def test_an_overdue_table_is_settled_in_one_tap_and_a_second_does_no_more(button, absent):
    made, client, (table, other, *_) = under_way()
    page, names = client.get(at(made, "desk")), [place.entrant for place in table.places.all()]
    verdict = re.search(rf'value="([\w-]+)">{button.format(*names)}<', page.text)[1]
    for _ in range(2):
        after = submit(client, page, at(made, "desk_table", table.pk), verdict=verdict)
        assert listed(after)["Overdue"] == [other.pk]
    assert [each[2] for each in stored(table)] == absent
    assert made.log.filter(act="entered").count() == 1


@pytest.mark.parametrize("news", ["A report has come in", "Its deadline is now", "being played online now"])
def test_no_walkover_is_given_over_what_the_page_did_not_show(make_user, news):
    made, client, (table, *_) = under_way([make_user() for _ in range(4)])
    page = client.get(at(made, "desk"))
    if "report" in news:
        reports.report(**side(table, 0), outcome=HOME_WIN)
    elif "deadline" in news:
        calendar.postpone(table.pk, made.organiser, timezone.now() + timedelta(days=2))
    else:
        for index in (0, 1):
            playing.offer(**side(table, index), pace="slow")
    answer = submit(client, page, at(made, "desk_table", table.pk), verdict="both-absent").text
    assert NOT_DONE in answer
    assert news in answer
    assert stored(table) == NO_RESULT


def test_a_week_more_counts_from_today_and_a_second_tap_gives_no_second_week():
    made, client, (table, other, *_) = under_way()
    seen = form_on(client.get(at(made, "desk")), at(made, "desk_table", table.pk))
    for _ in range(2):
        page = client.post(at(made, "desk_postpone", table.pk), seen | {"week": "yes"}, follow=True)
    assert listed(page)["Overdue"] == [other.pk]
    deadline = Table.objects.get(pk=table.pk).deadline
    assert timezone.localdate(deadline) == timezone.localdate() + timedelta(weeks=1)


def test_a_week_more_keeps_the_time_of_day_across_a_change_of_the_clocks():
    matchday = Round(
        tournament=Tournament(time_zone="Europe/Madrid"), ends_at=datetime(2099, 3, 26, 19, tzinfo=UTC)
    )
    assert a_week_more(Table(round=matchday)) == datetime(2099, 4, 2, 18, tzinfo=UTC)


def test_a_deadline_is_typed_and_a_past_one_is_refused():
    made, client, (table, *_) = under_way()
    url, until = (
        at(made, "desk_postpone", table.pk),
        timezone.localtime().replace(hour=12) + timedelta(days=30),
    )
    assert "That date has passed" in press(client, url, until=typed(until - timedelta(days=32))).text
    press(client, url, until=typed(until))
    assert typed(Table.objects.get(pk=table.pk).deadline) == typed(until)


@pytest.mark.parametrize(("with_later", "days"), [("no", [0, 9, 14]), ("yes", [0, 9, 16])])
def test_a_matchday_moves_alone_or_with_the_later_ones_but_not_from_a_stale_page(with_later, days):
    made, client, _tables = under_way(days_ago=0)
    first, page = timezone.localtime(made.starts_at).replace(hour=12), client.get(at(made, "desk_move", 2))
    submit(client, page, starts_at=typed(first + timedelta(days=9)), with_later=with_later)
    assert NOT_DONE in submit(client, page, starts_at=typed(first + timedelta(days=8)), with_later="yes").text
    assert [(timezone.localdate(each.starts_at) - first.date()).days for each in made.rounds.all()] == days


def test_a_withdrawal_says_whether_their_results_will_count():
    made, client, tables = under_way(5)
    leaver = tables[0].places.first().entrant
    own = (place.table for place in leaver.places.exclude(table=None))
    for words in ("under half", "under half", "results stand"):
        assert words in client.get(at(made, "desk_remove", leaver.pk)).text
        decide(next(own))


def test_the_printed_calendar_has_every_match_with_the_home_side_first():
    made, client, tables = under_way(5, legs=2)
    reports.report(**side(tables[0], 0), outcome=AWAY_WIN)
    reports.report(**side(tables[0], 1), outcome=AWAY_WIN)
    paper = unescape(client.get(at(made, "desk_calendar")).text)
    rows = re.findall(
        r'<td>(Player \d)\s*</td>\s*<td class="paper-result">(.*?)</td>\s*<td>(Player \d)', paper, re.DOTALL
    )
    assert [[home, away] for home, _, away in rows] == [
        [str(each.entrant) for each in table.places.all()] for table in tables
    ]
    assert [result.strip() for _, result, _ in rows[:2]] == ["20 \N{EN DASH} 21", "\N{EN DASH}"]
    assert paper.count("Bye: ") == 10
    assert "Matchday 10" in client.get(at(made, "desk_slips", 10)).text


def test_the_desk_asks_no_more_of_the_database_for_more_that_is_overdue():
    def queries(entrants):
        made, client, _tables = under_way(entrants, days_ago=100)
        with CaptureQueriesContext(connection) as asked:
            page = client.get(at(made, "desk"))
        return len(asked), page

    (few, _page), (many, page) = queries(4), queries(10)
    assert few >= many
    assert len(listed(page)["Overdue"]) == 30
    assert "15 more are overdue" in page.text


def test_whoever_leaves_early_is_not_said_to_keep_their_results():
    made, client, _ = under_way()
    page = client.get(at(made, "desk_remove", made.entrants.first().pk)).text
    assert "with no points" in page
    assert "keep the place" not in page


def test_the_desk_of_a_final_speaks_of_one_match_and_takes_no_late_entry():
    made, client, _ = under_way(play_off=2)
    assert "Add a late entry" in client.get(at(made, "desk")).text
    decide_round(made)
    advance(made.pk)
    page = client.get(at(made, "desk")).text
    assert "Final: 0 of 1 result<" in page
    assert "The next matches of the play-off were drawn." in page
    assert "<span>Final</span>" not in page
    assert "Add a late entry" not in page
