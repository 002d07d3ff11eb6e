"""The organiser of a festival championship, on a phone: 90 pairs with real cards and three lives."""

import re
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.page_checks import check_page
from tests.tournaments.building import decide_round, open_tables
from tournaments.models import Table, Tournament

PAIRS = "Jugador 1;Jugador 2\n" + "\n".join(f"Ana {n:02};José Muñoz {n:02}" for n in range(1, 91))


def tap(page, name, role="button"):
    page.get_by_role(role, name=name).first.tap()


def open_table(page, words):
    page.get_by_role("searchbox").fill(words)
    expect(page.locator("[data-number]:visible")).to_have_count(1)
    page.locator("[data-number]:visible a").tap()


def places(table):
    return list(table.places.values_list("place", flat=True))


def pages_printed(page):
    page.wait_for_load_state()
    return len(re.findall(rb"/Type /Page\b", page.pdf(format="A4")))


def test_ninety_pairs_from_the_list_to_the_second_round(club_network, visit, make_user):
    organiser = make_user()
    page = visit(reverse("tournaments:new") + "?mode=in-person", user=organiser)
    page.locator("[name=name]").fill("Fiestas de San Roque")
    page.locator("[name=starts_at]").fill(f"{timezone.now() + timedelta(days=2):%Y-%m-%d}T18:00")
    tap(page, "Publish")
    tap(page, "Organise", "link")
    tournament = Tournament.objects.get(organiser=organiser)
    assert (tournament.format, tournament.plan.lives, tournament.entrant_size) == ("lives", 3, 2)

    tap(page, "Import a list", "link")
    page.locator("textarea[name=text]").fill(PAIRS)
    tap(page, "Preview")
    tap(page, "Import 90 entrants")
    page.wait_for_url("**/entrants/")
    tap(page, "Organise", "link")
    tap(page, "Start the tournament")
    tap(page, "Draw round 1")

    tap(page, "Print pairings and slips", "link")
    expect(page.locator(".paper tbody tr")).to_have_count(45)
    assert pages_printed(page) <= 2
    page.emulate_media(media="print")
    expect(page.get_by_role("banner")).to_be_hidden()
    page.emulate_media(media="null")
    tap(page, "Score slips", "link")
    expect(page.locator(".slip .qr")).to_have_count(45)
    assert pages_printed(page) == 9
    page.evaluate("addEventListener('beforeprint', () => document.body.classList.add('printed'))")
    tap(page, "Print")
    expect(page.locator("body.printed")).to_have_count(1)
    tap(page, "Back to the desk", "link")

    tables = {table.number: table for table in open_tables(tournament)}
    open_table(page, "4")
    page.locator("[name=score0]").fill("12")
    page.locator("[name=score1]").fill("21")
    page.locator("[name=score1]").press("Enter")  # which must not name a winner
    check_page(page)
    page.locator("[value=second]").tap()
    expect(page.get_by_text("Table 4 saved.")).to_contain_text("21\N{EN DASH}12")

    mistaken = tables[30]
    open_table(page, "jose munoz " + str(mistaken.places.first().entrant)[-2:])
    page.locator("[value=first]").tap()
    expect(page.get_by_text("Round 1: 2 of 45 results")).to_be_visible()

    player = visit(reverse("tournaments:report", args=[tables[7].key]))
    player.locator("[value=second]").tap()
    expect(player.get_by_text("Sent from 1 phone")).to_be_visible()
    player.close()
    tap(page, "Confirm")  # which appears by itself
    expect(page.get_by_text("Table 7 saved.")).to_be_visible()
    assert [places(tables[number]) for number in (4, 30, 7)] == [[2, 1], [1, 2], [2, 1]]

    decide_round(tournament)
    page.reload()
    open_table(page, "30")
    page.locator("[value=second]").tap()
    expect(page.get_by_text("How the standings would move")).to_be_visible()
    assert places(mistaken) == [1, 2]
    check_page(page)
    tap(page, "Correct the result")
    expect(page.get_by_text("Table 30 corrected.")).to_be_visible()
    assert places(mistaken) == [2, 1]

    tap(page, "Draw round 2")
    expect(page.get_by_text("Round 2: 0 of 45 results")).to_be_visible()
    assert Table.objects.filter(round__tournament=tournament).count() == 90
    check_page(page)
