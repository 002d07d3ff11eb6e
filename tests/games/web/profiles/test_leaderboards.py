import re

import pytest

from accounts.personal_data import delete_account
from games.ratings.models import Rating
from games.web.profiles import leaderboards

pytestmark = pytest.mark.django_db


@pytest.fixture
def rated(make_user):
    def make(name, mu, *, matches=10, against_people=5, ladder="escoba-2", **fields):
        user = make_user(name, **fields)
        Rating.objects.create(user=user, ladder=ladder, mu=mu, matches=matches, against_people=against_people)
        return user

    return make


def board(client, **query):
    leaders = client.get("/leaderboards/", query).context["leaders"]
    return [(place, rating.user.username) for place, rating in leaders]


def test_only_established_ratings_of_active_accounts_take_a_place(client, rated):
    rated("new", 2000, matches=9)
    rated("bots-only", 2000, against_people=4)
    rated("suspended", 2000, is_active=False)
    delete_account(rated("deleted", 2000))
    rated("liar", 2000, ladder="mentiroso")
    rated("eva", 1700, is_sample=True)
    rated("luis", 1700)
    client.force_login(rated("ana", 1600))
    assert board(client) == [(1, "eva"), (1, "luis"), (3, "ana")]
    assert board(client, ladder="mentiroso") == [(1, "liar")]
    page = client.get("/leaderboards/").text
    assert "You are number 3" in page
    assert page.count("Sample player") == 1


@pytest.mark.parametrize(
    ("matches", "against_people", "needed"), [(0, 0, (10, 5)), (7, 7, (3, 0)), (30, 3, (2, 2))]
)
def test_a_newcomer_is_told_what_is_missing(client, rated, matches, against_people, needed):
    client.force_login(rated("ana", 1500, matches=matches, against_people=against_people))
    page = client.get("/leaderboards/").text
    assert f"{needed[0]} more ranked matches" in page
    assert (f"At least {needed[1]} have" in page) == bool(needed[1])


def test_a_place_beyond_the_list_in_a_fixed_number_of_queries(
    client, rated, monkeypatch, django_assert_num_queries
):
    monkeypatch.setattr(leaderboards, "LEADERS", 3)
    client.force_login(rated("ana", 1400))
    for number in range(1, 6):
        rated(f"rival{number}", 1500 + number)
        with django_assert_num_queries(6):
            context = client.get("/leaderboards/").context
        assert (len(context["leaders"]), context["place"]) == (min(3, number + 1), number + 1)


def test_pages_go_on_to_the_last_player_and_a_tie_spans_them(
    client, rated, monkeypatch, django_assert_num_queries
):
    monkeypatch.setattr(leaderboards, "LEADERS", 2)
    for name, mu in {"ana": 1900, "eva": 1800, "luis": 1800, "pepe": 1700}.items():
        rated(name, mu, ladder="mentiroso")
    with django_assert_num_queries(2):
        assert board(client, ladder="mentiroso", page=2) == [(2, "luis"), (4, "pepe")]
    first, last = (
        client.get("/leaderboards/", {"ladder": "mentiroso", "page": page}).text for page in (1, 2)
    )
    assert re.findall(r'rel="(prev|next)" href="(.*?)"', first + last) == [
        ("next", "?ladder=mentiroso&amp;page=2"),
        ("prev", "?ladder=mentiroso&amp;page=1"),
    ]
    for page in (3, 0, -1, "x", "²", "9" * 30):
        assert client.get("/leaderboards/", {"ladder": "mentiroso", "page": page}).status_code == 404


def test_an_unknown_ladder_is_not_found(client):
    assert client.get("/leaderboards/", {"ladder": "mus"}).status_code == 404
