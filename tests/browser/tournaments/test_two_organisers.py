"""Two organisers and a player, each with a phone, at one table."""

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.page_checks import check_page
from tests.tournaments.building import make_tournament, open_tables
from tests.tournaments.desk.pages import at, stored


def test_the_slower_is_asked_again_with_their_scores_kept_and_clears_the_others_result(visit, make_user):
    tournament = make_tournament(started=True, organiser=make_user())
    table = open_tables(tournament)[0]
    quick, slow = (visit(at(tournament, "desk_table", table.pk), user=tournament.organiser) for _ in range(2))
    slow.locator("[name=score0]").fill("12")
    slow.locator("[name=score1]").fill("21")
    quick.locator("[value=first]").tap()
    expect(quick.get_by_text("Table 1 saved.")).to_be_visible()

    slow.locator("[value=second]").tap()
    expect(slow.get_by_role("alert")).to_contain_text("Table 1 now has a result: Win for Player 1.")
    expect(slow.locator("[name=score1]")).to_have_value("21")
    check_page(slow)

    quick.goto(reverse("tournaments:report", args=[table.key]))
    slow.get_by_role("button", name="Clear the result").tap()
    expect(slow.get_by_text("Round 1: 0 of 2 results")).to_be_visible()
    quick.reload()
    quick.locator("[value=second]").tap()
    slow.get_by_role("button", name="Confirm").tap()  # which appears by itself
    expect(slow.get_by_text("Table 1 saved.")).to_be_visible()
    assert stored(table) == [(2, None, False), (1, None, False)]
