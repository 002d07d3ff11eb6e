import re
import uuid

import pytest
from playwright.sync_api import expect

from games.matches.models import Match
from tests.browser.conftest import DESKTOP
from tests.browser.site_pages import open_ranked_table, register
from tests.browser.table_page import TablePage, play_to_the_end

pytestmark = pytest.mark.services

#: With cuts of zeros, these players reach 21 in four hands of Escoba. Other deals take up to eleven.
SEED = f"{1006:064x}"


def new_rating(table, name):
    """The rating that the result gives a player, which must have moved the way the match went."""
    change = table.result.get_by_role("row", name=name).locator(".rating-change").inner_text()
    before, after, _ = map(int, re.findall(r"\d+", change))
    won = table.result.get_by_role("heading", level=2).inner_text() == "You win!"
    assert after > before if won else after < before
    return after


def test_two_people_register_play_both_games_ranked_and_find_them_in_their_history(visit):
    host, guest = TablePage(visit()), TablePage(visit(**DESKTOP))
    names = {table: f"p{uuid.uuid4().hex[:10]}" for table in (host, guest)}
    for table, name in names.items():
        table.page.add_init_script("crypto.getRandomValues = (zeros) => zeros")
        register(table.page, name)

    ratings = {}
    for title, make_move in (("Escoba", TablePage.play_escoba), ("Mentiroso", TablePage.play_mentiroso)):
        guest.page.goto(open_ranked_table(host.page, title))
        match = Match.objects.filter(pk=guest.page.url.split("/")[-2])
        match.update(seed=SEED)
        guest.press("Take a seat")
        play_to_the_end([host, guest], make_move)

        assert match.get().result["reason"] == "target"
        assert sum(table.result.get_by_text("You win!").count() for table in names) == 1
        for table, name in names.items():
            expect(table.result).to_contain_text("Ranked match.")
            ratings[table, title] = new_rating(table, name)
            table.page.get_by_role("link", name="Play another match").click()

    for (table, title), rating in ratings.items():
        in_lobby = table.page.get_by_role("region", name="Your ratings").get_by_role("listitem")
        expect(in_lobby.filter(has_text=title)).to_contain_text(str(rating))
    for table, opponent in ((host, guest), (guest, host)):
        table.page.get_by_role("link", name="History").click()
        played = table.page.locator(".past-match").filter(has_text=names[opponent])
        expect(played).to_have_count(2)
        for title in ("Escoba", "Mentiroso"):
            expect(played.filter(has_text=title)).to_contain_text(str(ratings[table, title]))
