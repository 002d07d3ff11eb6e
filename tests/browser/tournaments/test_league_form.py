"""A league of twelve from a pasted list, on a small phone and in Spanish."""

from datetime import date, timedelta

from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.tournaments.test_evening import LIST, SMALL, follow, tap
from tournaments.models import Tournament


def test_each_page_leads_to_the_next_until_the_calendar_is_drawn(visit, make_user):
    organiser = make_user()
    year = timezone.now().year + 1
    page = visit("/tournaments/", user=organiser, **SMALL)
    tap(page, "Liga")
    page.get_by_label("Nombre", exact=True).fill("Liga de invierno")
    page.get_by_label("Primera jornada").fill(f"{year}-12-15T20:00")
    page.get_by_label("Ida y vuelta").check()
    page.get_by_label("Descansos").fill("Navidad")
    dates = page.locator(".dates")
    expect(dates).to_contain_text("«Navidad» no es una fecha")
    page.get_by_label("Descansos").fill("Navidad: del 24 de diciembre al 6 de enero")
    last = date(year + 1, 1, 12) + timedelta(weeks=19)
    expect(dates).to_contain_text(f"22 jornadas, la última el {last.day} de mayo")
    previewed = dates.locator("li").all_inner_texts()

    tap(page, "Publicar", twice=True)
    page.locator("textarea[name=text]").fill(f"{LIST}\n12. Marta / Víctor")
    follow(page, page.locator("form:has(textarea) button.primary"))
    tap(page, "Importar 12", "Siguiente: sortear")
    follow(page, page.locator(".desk-step button"))

    league = Tournament.objects.get(organiser=organiser)
    days = [timezone.localtime(each.starts_at).day for each in league.rounds.all()]
    assert days == [int(each.split()[0]) for each in previewed]
    assert days[:3] == [15, 22, 12]
