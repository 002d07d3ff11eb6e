"""A club's league of six pairs from a pasted list to its podium, on a small phone and in Spanish."""

import re
from contextlib import suppress
from datetime import timedelta
from itertools import chain
from random import Random

from django.db.models import F
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.page_checks import check_page
from tests.browser.table_page import TablePage, play_to_the_end
from tests.browser.tournaments.evening import PAIR
from tests.browser.tournaments.league_book import Book
from tests.browser.tournaments.test_evening import LIST, SMALL, follow, tap
from tests.running_site import wait_until
from tests.tables import fresh, play_out
from tests.tournaments.building import raise_revision
from tournaments.engine import results
from tournaments.models import Table, Tournament

CELLS = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
CARMEN, DOLORES, EVA, FINA = "Carmen / Chema", "Dolores / Paco", "Eva / Raúl", "Fina / Toño"


class Club:
    """The secretary's phone, her book, and standings that are left open and never reloaded."""

    def __init__(self, visit, secretary):
        self.visit = visit
        self.desk = desk = visit("/tournaments/", user=secretary, **SMALL)
        tap(desk, "Liga")
        desk.get_by_label("Nombre", exact=True).fill("Liga de invierno")
        desk.get_by_label("Primera jornada").fill(f"{timezone.now() + timedelta(days=2):%Y-%m-%d}T20:00")
        desk.get_by_text("Más opciones").tap()
        desk.get_by_text(re.compile("^\\s*Fase final")).first.tap()
        for choice in ("Ida y vuelta", "4 primeros", "Parejas fijas"):
            desk.get_by_label(choice).first.check()
        desk.locator("[name=escoba-target]").fill("1")
        tap(desk, "Publicar")
        desk.locator("textarea[name=text]").fill("\n".join(LIST.splitlines()[:7]))
        follow(desk, desk.locator("form:has(textarea) button.primary"))
        tap(desk, "Importar 6", "Siguiente: sortear")
        tap(desk, "Empezar la liga", twice=True)
        self.league = Tournament.objects.get(organiser=secretary)
        tap(desk, "Enlaces personales", "Crear 6 enlaces")
        self.links = {
            row.locator("strong").inner_text(): row.locator("input[readonly]").input_value()
            for row in desk.locator(".personal-link").all()
        }
        self.standings = visit(self.url("standings"), **SMALL)

    def url(self, view, *args):
        return reverse(f"tournaments:{view}", args=[self.league.pk, *args])

    def open_the_book(self):
        self.book = Book([str(each) for each in self.league.entrants.order_by("seed")])
        tables = Table.objects.filter(round__tournament=self.league).order_by("round__number", "number")
        self.tables = {sides_of(table): table for table in tables}
        assert len(self.tables) == 30, "each pair is at home once to each other"

    def first_between(self, *pairs):
        return next(sides for sides in self.tables if {*sides} == {*pairs} and sides not in self.book.results)

    def phone(self, pair, sides):
        return self.visit(f"{self.links[pair]}{self.tables[sides].pk}/", **SMALL)

    def wait(self, days):
        gone = timedelta(days=days)
        self.league.rounds.update(starts_at=F("starts_at") - gone, ends_at=F("ends_at") - gone)
        Table.objects.filter(round__tournament=self.league).update(postponed_to=F("postponed_to") - gone)
        raise_revision(self.league)

    def enter(self, matches):
        """Routine results, which the open pages don't hear of."""
        luck = Random(len(self.book.results))
        for sides in matches:
            score = luck.sample([21, luck.randrange(21)], 2)
            outcome = results.Outcome([1 if each == 21 else 2 for each in score], score)
            results.enter(table_id=self.tables[sides].pk, by=self.league.organiser, outcome=outcome)
            self.book.results[sides] = tuple(score)

    def shown(self):
        rows = self.standings.locator(".grid").last.locator("tbody tr").evaluate_all(CELLS)
        return [
            (PAIR.search(name)[0], *map(number, (played, points, rivals_beaten, difference)))
            for name, played, *_, points, _, rivals_beaten, difference in rows
        ]

    def check(self):
        with suppress(AssertionError):  # the one below shows how they differ
            wait_until(lambda: self.shown() == self.book.table())
        assert self.shown() == self.book.table()


def number(cell):
    return float(cell.replace(",", "."))


def sides_of(table):
    return tuple(str(place.entrant) for place in table.places.all())


def give_score(page, *score):
    for box, points in zip(page.locator(".result-side input").all(), score, strict=True):
        box.fill(str(points))
    follow(page, page.locator(f"[value={'first' if score[0] > score[1] else 'second'}]"), twice=True)


def claim_places(club, make_user):
    """Two pairs get accounts. Gives each one's phones by its new name."""
    phones = {}
    for pair in ("Ana / Luis", "Bea / Íñigo"):
        users, pages = [make_user() for _ in range(2)], []
        for name, user in zip(pair.split(" / "), users, strict=True):
            pages.append(page := club.visit(club.links[pair], user=user, **SMALL))
            tap(page, "Vincular mi plaza")
            if name == "Ana":
                check_page(page)
            tap(page, f"Soy {name}", twice=True)
        phones[" / ".join(user.username for user in users)] = pages
    return phones


def agree_to_play_online(club, phones, button):
    sides = club.first_between(*phones)
    (home, _), (away, _) = (phones[each] for each in sides)
    for page in (home, away):
        page.goto(club.url("fixture", club.tables[sides].pk))
    tap(home, button, twice=True)
    tap(away, "Aceptar")
    return sides, Table.objects.get(pk=club.tables[sides].pk).match


def note_online_result(club, sides, match):
    match.refresh_from_db()
    wait_until(lambda: Table.objects.get(pk=club.tables[sides].pk).decided_at)
    scores = {}
    for seat in match.seats.all():
        pair = next(each for each in sides if seat.user.username in each)
        scores[pair] = seat.score
    club.book.results[sides] = tuple(scores[each] for each in sides)
    club.check()


def play_live(club, phones):
    sides, match = agree_to_play_online(club, phones, "Jugar en línea ya")
    pages = list(chain(*phones.values()))
    for page in pages:  # each is called to the table from the page that they were on
        expect(page.locator(".own-hand .playing-card")).to_have_count(3)
    play_to_the_end([TablePage(page) for page in pages], TablePage.play_escoba)
    note_online_result(club, sides, match)
    follow(pages[0], pages[0].get_by_role("link", name="Volver").last)


def play_by_turns(club, phones):
    sides, match = agree_to_play_online(club, phones, "Jugar por turnos")
    for page in chain(*phones.values()):
        page.goto(match.get_absolute_url())
    wait_until(lambda: fresh(match).seat_to_move)
    play_out(fresh(match))
    note_online_result(club, sides, match)


def play_with_real_cards(club):
    sides = club.first_between(DOLORES, CARMEN)
    ours, theirs = club.phone(DOLORES, sides), club.phone(CARMEN, sides)
    tap(ours, "Enviar el resultado")
    give_score(ours, 12, 21)
    tap(ours, "Cambiar mi resultado")
    give_score(ours, 21, 12)
    club.check()
    expect(theirs.locator(".fixture-step")).to_contain_text(f"{sides[0]} ganó")
    tap(theirs, "Es correcto", twice=True)
    club.book.results[sides] = (21, 12)
    club.check()


def dispute(club):
    sides = club.first_between(DOLORES, EVA)
    ours, theirs = club.phone(DOLORES, sides), club.phone(EVA, sides)
    tap(theirs, "Enviar el resultado")
    give_score(theirs, 21, 19)
    tap(ours, "No es correcto")
    give_score(ours, 17, 22)
    club.check()
    club.desk.goto(club.url("desk"))
    follow(club.desk, club.desk.locator(".desk-report", has_text="22").get_by_role("button"), twice=True)
    club.book.results[sides] = (17, 22)
    club.check()
    expect(ours.locator(".fixture-sides b")).to_have_text(["17", "22"])
    return ours


def postpone(club):
    """An earlier match is overdue when the fourth matchday is played, and is put off past the fifth."""
    due = [sides for sides, table in club.tables.items() if table.round.number <= 4]
    due = [sides for sides in due if sides not in club.book.results]
    late = next(sides for sides in reversed(due) if club.tables[sides].round.number < 4 and FINA not in sides)
    club.enter(sides for sides in due if sides != late)
    club.wait(days=25)
    desk = club.desk
    desk.goto(club.url("desk"))
    follow(desk, desk.locator(f"#table-{club.tables[late].pk}"))
    tap(desk, "Cambiar el plazo")
    desk.get_by_label("Nuevo plazo").fill(f"{timezone.now() + timedelta(days=15):%Y-%m-%d}T20:00")
    tap(desk, "Guardar", twice=True)
    club.check()
    behind = club.standings.locator("tbody tr", has_text="1 partido pendiente").locator("[data-name]")
    expect(behind).to_have_text([pair for pair in club.book.order() if pair in late])
    return late


def leave(club):
    """They go with four matches played, think better of it, and go for good with five."""
    before = dict(club.book.results)
    tap(club.desk, "Retirar o descalificar", FINA, "Retirar")
    club.book.leave(FINA)
    club.check()
    tap(club.desk, "Deshacer", twice=True)
    club.book.results, club.book.gone = before, None
    club.check()
    club.enter([next(sides for sides in club.tables if FINA in sides and sides not in before)])
    tap(club.desk, "Retirar o descalificar", FINA, "Retirar")
    club.book.leave(FINA)
    club.check()


def give_at_the_desk(club, table, *score):
    club.desk.goto(club.url("desk"))
    follow(club.desk, club.desk.locator(f"#table-{table.pk}"))
    give_score(club.desk, *score)


def next_in_the_play_off(club):
    drawn = Table.objects.filter(round__tournament=club.league, round__number__gt=10, decided_at=None)
    return {sides_of(table): table for table in wait_until(lambda: list(drawn.order_by("number")))}


def test_the_table_is_right_from_the_first_matchday_to_the_podium(club_network, site, visit, make_user):
    club = Club(visit, make_user())
    phones = claim_places(club, make_user)
    club.open_the_book()
    play_live(club, phones)
    play_by_turns(club, phones)
    play_with_real_cards(club)
    dolores = dispute(club)
    late = postpone(club)
    leave(club)

    club.enter([sides for sides in club.tables if sides not in club.book.results and sides != late])
    give_at_the_desk(club, club.tables[late], 21, 20)
    club.book.results[late] = (21, 20)
    club.check()
    first, second, third, fourth, *_ = (pair for pair in club.book.order() if pair != FINA)
    semifinals = next_in_the_play_off(club)
    assert list(semifinals) == [(first, fourth), (second, third)]
    give_at_the_desk(club, semifinals[first, fourth], 15, 21)
    give_at_the_desk(club, semifinals[second, third], 21, 9)
    give_at_the_desk(club, next_in_the_play_off(club)[second, fourth], 18, 21)
    expect(club.standings.locator("#standings-play-off [data-name]")).to_have_text(
        [fourth, second, first, third]
    )
    club.check()

    dolores.goto(club.url("page"))
    expect(dolores.locator(".podium-1 [data-name]")).to_have_text(fourth)
    expect(dolores.locator(".podium-2 [data-name]")).to_have_text(second)
    tap(dolores, "Fase final")
    check_page(dolores)
    site.run("audit")
