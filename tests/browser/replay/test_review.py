"""Asking for a review on a real worker, and following it."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.matches.play import leaving
from games.web.replay.models import Review
from tests.browser.page_checks import check_page
from tests.browser.table_page import TablePage
from tests.mistakes import with_a_missed_escoba
from tests.running_site import wait_until
from tests.tables import play_turn, start_match

pytestmark = pytest.mark.services


def test_a_key_moment_shows_the_better_move_on_the_table_when_asked(visit, make_user):
    ana, luis = make_user(), make_user()
    match, sweep, _blunder = with_a_missed_escoba(ana, luis)

    page = visit(match.get_absolute_url(), user=luis)
    table = TablePage(page)
    page.get_by_role("link", name="Review the match").click()
    table.press("Review the match")
    review = page.get_by_role("region", name="Match review")
    expect(review.get_by_role("row", name=ana.username)).to_contain_text("1 / 1", timeout=90_000)
    expect(review).to_contain_text("no clear mistake")
    table.press("Next move")
    expect(page.locator("#caption .fault")).to_contain_text("points")
    review.get_by_role("button", name=ana.username).click()
    review.get_by_role("button", name="Hand 1, move 1").click()

    expect(page.locator(".advice")).to_contain_text("There was a better move here.")
    expect(table.root.locator(".playing-card[aria-pressed=true]")).to_have_count(0)
    expect(review).not_to_contain_text("There was an escoba to be made")
    table.press("Show the answer")
    expect(page.locator(".advice")).to_contain_text("There was an escoba to be made")
    expect(page.locator(".advice")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("link", name="See how it goes on")).to_be_focused()
    picked = table.root.locator(".playing-card[aria-pressed=true]")
    keys = picked.evaluate_all("cards => cards.map(card => card.dataset.key)")
    assert set(keys) == {sweep["card"], *sweep["capture"]}
    check_page(page)


def test_a_worker_finds_a_job_whose_task_was_lost(site, make_user):
    users = [make_user(), make_user()]
    match = play_turn(play_turn(start_match(users, "mentiroso")))
    leaving.resign(match_id=match.pk, user_id=users[0].pk)
    Review.objects.create(match=match, total=2, due_at=timezone.now())
    review = wait_until(Review.objects.filter(match=match, result__isnull=False).first, seconds=90)
    assert [remark["move"] for remark in review.result["remarks"]] == [1, 2]
