from dataclasses import replace

import pytest
from django.utils.html import format_html

from accounts.moderation import reporting
from accounts.personal_data import delete_account
from games.ratings.rebuild import rebuild, set_void
from games.web.profiles import panels
from games.web.profiles.chart import chart_of
from games.web.profiles.counting import count_waiting
from tests.tables import play_out, start_match

pytestmark = pytest.mark.django_db


def test_a_profile_shows_the_record_the_chart_and_the_games_figures(client, ana, luis, beat):
    match = play_out(start_match([ana, luis], ranked=True, options={"target": 21}))
    beat(ana, luis, ranked=True)
    page = client.get("/@ÁNA/")
    assert page.context["record"].matches == 2
    assert page.context["chart"].ratings[::2] == [1500, ana.ratings.get().shown]
    for text in ("Escobas a hand", "Seven of coins", "Against luis", match.pk, "challenge/?name=ana"):
        assert text in page.text
    assert "Most sevens" not in page.text


def test_private_matches_show_only_to_their_players(client, ana, luis, make_user, beat):
    beat(ana, make_user("eva"), ranked=True)
    secret = beat(ana, luis, ranked=True, private=True)
    page = client.get("/@ana/")
    assert (page.context["record"].wins, len(page.context["changes"])) == (1, 1)
    assert "luis" not in page.text
    assert secret.pk not in page.text

    client.force_login(luis)
    assert client.get("/@ana/").context["between"].losses == 1
    client.force_login(ana)
    own = client.get("/@ana/").context
    assert (own["record"].wins, len(own["changes"]), len(own["rivals"])) == (2, 2, 2)


def test_a_voided_match_leaves_the_whole_profile(client, ana, luis, make_user, beat):
    voided = beat(ana, luis, ranked=True)
    kept = beat(make_user("eva"), ana, ranked=True)
    set_void([voided.pk], void=True)
    rebuild()
    count_waiting()
    page = client.get("/@ana/")
    assert page.context["chart"].ratings == [1500, ana.ratings.get().shown]
    assert [each.appearance.match for each in page.context["recent"]] == [kept]
    assert "luis" not in page.text


def test_the_number_of_queries_is_fixed(client, ana, luis, make_user, beat, django_assert_num_queries):
    client.force_login(luis)
    for _ in range(8):
        beat(ana, make_user(), ranked=True)
        ana.ratings.update(matches=10, against_people=5)
        with django_assert_num_queries(16):
            client.get("/@ana/")


def test_which_names_have_a_profile(client, ana, make_user):
    delete_account(ana)
    make_user("..", is_active=False)
    for name in ("ana", f"deleted {ana.pk}", "nobody", "a%00"):
        assert client.get(f"/@{name}/").status_code == 404
    page = client.get("/@../").text
    assert "Suspended account" in page
    assert "?name=" not in page


def test_a_higher_part_adds_a_panel(client, ana, monkeypatch):
    monkeypatch.setattr(panels, "PANELS", [])
    panels.profile_panel(lambda request, player: format_html("<p>Cups of {}</p>", player))
    panels.profile_panel(lambda request, player: None)
    assert client.get("/@ana/").context["panels"] == ["<p>Cups of ana</p>"]


@pytest.mark.parametrize("ratings", [[1500, 1500], [1500, 1551, 1449], [-20, 3000]])
def test_a_chart_holds_every_rating_on_a_short_scale(ratings):
    chart = chart_of(ratings)
    assert chart.levels[0] <= min(ratings) <= max(ratings) < chart.levels[-1]
    assert len(chart.levels) <= 5


def test_a_higher_rating_is_drawn_higher():
    assert chart_of([1500, 1515, 1505]).points == "0.0,100.0 50.0,25.0 100.0,75.0"


def test_blocking_and_unblocking(client, ana, luis):
    assert client.post("/@luis/block/").url.startswith("/accounts/login/")
    client.force_login(ana)
    assert client.get("/@luis/block/").status_code == 405
    assert client.post("/@ana/block/").status_code == 403
    page = client.post("/@luis/block/", follow=True).text
    assert ana.blocks.get().blocked == luis
    assert "Unblock" in page
    assert "?name=luis" not in page
    client.post("/@luis/unblock/")
    assert not ana.blocks.exists()


def test_reporting_keeps_the_note_when_it_is_refused(client, ana, luis, monkeypatch):
    monkeypatch.setattr(reporting, "REPORTS", replace(reporting.REPORTS, times=1))
    client.force_login(ana)
    assert "at most 500" in client.post("/@luis/report/", {"reason": "spam", "note": "x" * 501}).text
    assert client.post("/@luis/report/", {"reason": "cheating"}).url == "/@luis/"
    refused = client.post("/@luis/report/", {"reason": "spam", "note": "<b>again"}).text
    assert "reports a day" in refused
    assert "&lt;b&gt;again" in refused
    assert list(luis.reports.values_list("reason", "page")) == [("cheating", "/@luis/")]
