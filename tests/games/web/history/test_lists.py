from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.matches.models import Seat
from games.matches.play.finish import abort
from games.matches.setup.seating import open_table
from games.ratings.models import Result
from games.web.history.paging import PAGE_SIZE
from tests.tables import play_out, start_match

pytestmark = pytest.mark.django_db


def entries(client, **query):
    return client.get("/history/", query).context["entries"]


def test_it_needs_a_login(client):
    assert client.get("/history/").url == "/accounts/login/?next=/history/"


def test_a_ranked_match_shows_the_opponent_the_rating_and_both_links(client, ana, luis, resigned_by):
    match = resigned_by(luis, [luis, ana], ranked=True)
    page = client.get("/history/").text
    change = ana.rating_changes.get()
    rating = (str(change.shown_after), f"+{change.gain}")
    for text in ("Victory", "against luis", *rating, f"{match.id}/replay/", f"{match.id}/record"):
        assert text in page
    client.force_login(luis)
    [entry] = entries(client)
    assert (entry.outcome, entry.opponents, entry.rating.gain) == ("Walked out", ["ana"], -change.gain)


def test_a_match_in_pairs_names_the_partner_and_puts_our_score_first(client, ana, luis, make_user):
    match = play_out(start_match([luis, make_user("eva"), make_user("paco"), ana], options={"teams": True}))
    theirs, ours = match.result["scores"]
    [entry] = entries(client)
    assert (entry.partners, entry.opponents, entry.scores) == (["eva"], ["luis", "paco"], [ours, theirs])
    assert (entry.outcome, entry.rating) == ("Victory" if ours > theirs else "Defeat", None)
    assert (entries(client, opponent="eva"), entries(client, opponent="paco")) == ([], [entry])


def test_only_my_own_dealt_and_ended_matches_are_listed(client, ana, luis, resigned_by, make_user):
    resigned_by(luis, [luis, make_user()])
    start_match([ana, luis])
    abort(match_id=open_table(host=ana, game="escoba").id)
    abort(match_id=start_match([ana], bots=["casual"]).id)
    assert [(entry.outcome, entry.opponents) for entry in entries(client)] == [("Called off", ["Casual bot"])]


def test_anyone_sees_the_public_matches_and_only_the_player_the_private(client, ana, luis, resigned_by):
    public, private = (resigned_by(luis, [ana, luis], private=private) for private in (False, True))
    assert [entry.match for entry in entries(client)] == [private, public]
    client.logout()
    for query in ({}, {"opponent": "luis"}):
        page = client.get("/history/of/ANA/", query).text
        assert (public.id in page, private.id in page, "matches.csv" in page) == (True, False, False)
    assert client.get("/history/of/nobody/").status_code == 404


def test_each_filter_keeps_its_own_matches(client, ana, luis, resigned_by):
    won = resigned_by(luis, [ana, luis], ranked=True)
    lost = resigned_by(ana, [ana, luis], "mentiroso")
    abort(match_id=(off := start_match([ana], bots=["casual"])).id)
    # In Madrid, the first is on the 1st of July and the second on the 2nd.
    won.seats.update(ended_at=datetime(2025, 7, 1, 21, 59, 59, tzinfo=UTC))
    lost.seats.update(ended_at=datetime(2025, 7, 1, 22, tzinfo=UTC))
    for query, expected in (
        ({"game": "mentiroso"}, [lost]),
        ({"kind": "ranked"}, [won]),
        ({"kind": "casual"}, [off, lost]),
        ({"result": "won"}, [won]),
        ({"result": "lost"}, [lost]),
        ({"result": "called_off"}, [off]),
        ({"opponent": " LUÍS "}, [lost, won]),
        ({"opponent": "casual bot"}, [off]),
        ({"opponent": "ana"}, []),
        ({"until": "2025-07-01"}, [won]),
        ({"since": "2025-07-02", "until": "2025-07-02"}, [lost]),
        ({"game": "escoba", "opponent": "luis"}, [won]),
    ):
        assert [entry.match for entry in entries(client, **query)] == expected, query


def test_a_voided_match_is_neither_won_nor_lost(client, ana, luis, resigned_by):
    resigned_by(luis, [ana, luis], ranked=True)
    Result.objects.update(void=True)
    assert [entry.outcome for entry in entries(client, result="called_off")] == ["Voided"]
    assert entries(client, result="won") == entries(client, result="lost") == []
    assert f"+{ana.rating_changes.get().gain}<" not in client.get("/history/").text


def test_a_bad_filter_is_named(client, ana):
    for query, error in (
        ({"game": "mus"}, "mus is not one of"),
        ({"result": "drawn"}, "drawn is not one of"),
        ({"opponent": "<b>"}, "No player is called “&lt;b&gt;”"),
        ({"opponent": "a\0"}, "Null characters"),
        ({"since": "yesterday"}, "Enter a valid date"),
        ({"since": "0001-01-01"}, "The year must be from 2000 to 2999"),
        ({"since": "2025-02-02", "until": "2025-02-01"}, "come before the first"),
        ({"before": "2"}, "is damaged"),
        ({"after": "20251301000000000000-1"}, "is damaged"),
        ({"after": "20250101000000000000-" + "9" * 30}, "is damaged"),
    ):
        for path in ("/history/", "/history/matches.csv"):
            answer = client.get(path, query)
            assert (answer.status_code, error in answer.text) == (400, True), query


def test_pages_miss_nothing_in_a_fixed_number_of_queries(
    client, ana, luis, resigned_by, django_assert_num_queries
):
    matches = [resigned_by(luis, [ana, luis], ranked=True) for _ in range(2 * PAGE_SIZE + 1)][::-1]
    Seat.objects.update(ended_at=datetime(2025, 7, 1, tzinfo=UTC))  # so that only the ids order them

    def page(**query):
        with django_assert_num_queries(5):
            found = client.get("/history/", {"game": "escoba", **query}).context["page"]
        return found, [seat.match for seat in found.seats]

    first, newest = page()
    resigned_by(luis, [ana, luis])  # a match that ends meanwhile shifts nothing
    second, middle = page(before=first.older)
    last, oldest = page(before=second.older)
    assert (first.newer, newest + middle + oldest, last.older) == (None, matches, None)
    assert page(after=last.newer)[1] == middle
    assert page(after=second.newer)[1] == newest
    top = client.get("/history/", {"after": page(after=second.newer)[0].newer}).context["page"]
    assert (top.newer, len(top.seats)) == (None, PAGE_SIZE)


def test_a_page_walks_the_index_and_sorts_nothing(client, ana, luis):
    query = {"game": "escoba", "kind": "ranked", "opponent": "luis", "before": "20250101000000000000-1"}
    with CaptureQueriesContext(connection) as queries:
        client.get("/history/of/ana/", query)
    [sql] = [each["sql"] for each in queries if "LIMIT 21" in each["sql"] and "matches_seat" in each["sql"]]
    cursor = connection.cursor()
    if connection.vendor == "sqlite":
        plan = str(cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall())
        assert "seat_history (user_id=? AND ended_at>? AND ended_at<?)" in plan
        assert "TEMP B-TREE" not in plan
        assert "SCAN" not in plan
    else:
        # With tables this small PostgreSQL would sort anyway. Told not to, it still does if it has to.
        cursor.execute("SET LOCAL enable_sort = off")
        plan = str(cursor.execute(f"EXPLAIN {sql}").fetchall())
        assert "using seat_history" in plan
        assert "Sort" not in plan
