"""Timeouts and resignations are said in words, to everyone whom they affect."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.matches.models import Match
from games.matches.play import leaving
from tests.browser.page_checks import check_page
from tests.tables import fresh, play_turn

pytestmark = pytest.mark.services

DEAL = {"turn": 0, "table": ["1c"], "hands": [["5o", "2c", "7e"], ["3o", "3c", "3e"]]}


def news(table):
    return table.page.get_by_role("alert").and_(table.page.locator("#seat-news"))


def run_out_of_time(match):
    Match.objects.filter(pk=match.pk).update(due_at=timezone.now())


def test_each_timeout_is_told_and_the_second_warns_of_the_third(arrange, sit):
    match, [ana, luis] = arrange("escoba", **DEAL)
    late, rival = sit(match, ana), sit(match, luis)

    run_out_of_time(match)
    expect(news(late)).to_have_text("Your time ran out, so the site played for you.")
    late.press("Close the notice")
    expect(news(late)).to_be_hidden()
    play_turn(fresh(match))
    run_out_of_time(match)

    expect(news(late)).to_have_text("Your time ran out twice in a row. Once more and you lose the match.")
    expect(news(rival)).to_contain_text(f"{ana} ran out of time twice in a row.")
    check_page(late.page)
    rival.play_escoba()
    expect(late.prompt).to_contain_text("Your turn")
    expect(news(late)).to_be_visible()
    late.play_escoba()
    expect(news(late)).to_be_hidden()


def test_a_resignation_in_pairs_is_told_to_the_partner_and_the_rivals(arrange, sit):
    match, users = arrange("escoba", {"seats": 4, "teams": True}, turn=0)
    partner, rival = sit(match, users[0]), sit(match, users[1])

    leaving.resign(match_id=match.pk, user_id=users[2].pk)

    expect(news(partner)).to_have_text(f"Your partner, {users[2]}, has resigned. The site plays their cards.")
    expect(news(rival)).to_have_text(f"{users[2]} has resigned. The site plays their cards.")
    partner.play_escoba()
    expect(news(partner)).to_be_hidden()
    rival.press("Settings", "Resign", "Yes, resign")
    expect(news(rival)).to_contain_text("You have resigned.")


def test_a_player_who_is_logged_out_is_told_why_they_only_watch(arrange, sit):
    match, [ana, _] = arrange("escoba", **DEAL)
    table = sit(match, ana)

    table.page.context.clear_cookies()
    table.page.evaluate("for (const name of ['offline', 'online']) dispatchEvent(new Event(name))")

    expect(news(table)).to_have_text("You have been logged out. Log in again to go on playing.")
