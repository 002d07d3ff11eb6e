import pytest

from games.history.views import PAGE_SIZE
from games.matches.finish import abort
from games.matches.leaving import resign
from games.matches.seating import open_table
from tests.tables import play_out, start_match

pytestmark = pytest.mark.django_db


@pytest.fixture
def ana(client, make_user):
    client.force_login(user := make_user("ana"))
    return user


@pytest.fixture
def luis(make_user):
    return make_user("luis")


def resigned_by(loser, users, **table):
    match = start_match(users, **table)
    resign(match_id=match.id, user_id=loser.pk)
    return match


def entries(client, **query):
    return client.get("/history/", query).context["entries"]


def test_it_needs_a_login(client):
    assert client.get("/history/").url == "/accounts/login/?next=/history/"


def test_a_ranked_match_shows_the_opponent_the_rating_and_both_links(client, ana, luis):
    match = resigned_by(luis, [luis, ana], ranked=True)
    page = client.get("/history/").text
    for text in ("Victory", "against luis", "1551", "+51", match.get_absolute_url(), f"{match.id}/record"):
        assert text in page
    client.force_login(luis)
    [entry] = entries(client)
    assert (entry.outcome, entry.opponents, entry.rating.gain) == ("You left", ["ana"], -51)


def test_a_match_in_pairs_names_the_partner_and_puts_our_score_first(client, ana, luis, make_user):
    match = play_out(start_match([luis, make_user("eva"), make_user("paco"), ana], options={"teams": True}))
    theirs, ours = match.result["scores"]
    [entry] = entries(client)
    assert (entry.partners, entry.opponents, entry.scores) == (["eva"], ["luis", "paco"], [ours, theirs])
    assert (entry.outcome, entry.rating) == ("Victory" if ours > theirs else "Defeat", None)


def test_only_my_own_dealt_and_ended_matches_are_listed(client, ana, luis, make_user):
    resigned_by(luis, [luis, make_user()])
    start_match([ana, luis])
    abort(match_id=open_table(host=ana, game="escoba").id)
    abort(match_id=start_match([ana], bots=["casual"]).id)
    assert [(entry.outcome, entry.opponents) for entry in entries(client)] == [("Called off", ["Casual bot"])]


def test_pages_run_from_newest_to_oldest_in_a_fixed_number_of_queries(
    client, ana, luis, django_assert_num_queries
):
    oldest, *newer = [resigned_by(luis, [ana, luis], ranked=True) for _ in range(PAGE_SIZE + 1)]
    for page, expected in (("1", newer[::-1]), ("2", [oldest]), ("99", [oldest]), ("x", newer[::-1])):
        with django_assert_num_queries(6):
            assert [entry.match for entry in entries(client, page=page)] == expected
