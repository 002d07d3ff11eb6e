import pytest
from playwright.sync_api import expect

from games.matches.models import Match
from games.matches.play.finish import abort
from games.web.matchmaking import queueing
from tests.browser.page_checks import check_page
from tests.browser.table_page import TablePage

pytestmark = pytest.mark.services


def match_reached_by(*pages):
    for page in pages:
        page.wait_for_url("/matches/*/")
    (url,) = {page.url for page in pages}
    return Match.objects.get(pk=url.split("/")[-2])


def test_two_players_meet_through_the_queue(visit, make_user):
    ana = visit(user=make_user())
    ana.get_by_role("button", name="Escoba for two").tap()
    expect(ana.get_by_text("Only you are in this queue.")).to_be_visible()
    check_page(ana)
    luis = visit(user=make_user())
    luis.get_by_role("button", name="Escoba for two 1 player waiting").tap()

    match = match_reached_by(ana, luis)
    for page in (ana, luis):
        expect(TablePage(page).hand).to_have_count(3)
    assert match.ranked
    abort(match_id=match.pk)


def test_a_pair_queues_together(visit, make_user):
    partners = make_user(), make_user()
    luis = visit("/accounts/", user=partners[1])
    ana = visit("/ranked/partner/escoba-pairs/", user=partners[0])
    ana.get_by_label("Your partner's name").fill(partners[1].username)
    ana.get_by_role("button", name="Send the invitation").tap()
    luis.get_by_role("button", name="Accept").tap()
    expect(ana.get_by_text(f"Your partner is {partners[1]}.")).to_be_visible()
    for _ in range(2):
        queueing.join(user=make_user(), ladder="escoba-pairs")

    match = match_reached_by(ana, luis)
    assert sorted(match.seat_of(user.pk).number for user in partners) in match.sides
    abort(match_id=match.pk)
