"""A club's evening of 11 pairs in which everything goes wrong, on a small phone and in Spanish."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.tournaments.evening import PAIR, Pages, Sheet
from tests.tournaments.building import open_tables
from tournaments.models import Tournament

SMALL = {"locale": "es", "viewport": {"width": 360, "height": 560}}
LIST = """Apuntados para el viernes:
1. Ana / Luis
2. Bea / Íñigo
3. Carmen y Chema
4. Dolores / Paco
5. Eva / Raúl
6. Fina / Toño
7. Gloria / Quique
8. Herminia / Óscar
9. Inés / Nacho
10. Julia / Manolo
11. Lola / Sergio"""


def follow(page, control, *, twice=False):
    with page.expect_navigation():
        (control.dblclick if twice else control.tap)()


def tap(page, *names, twice=False):
    for name in names:
        control = page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name))
        follow(page, control.first, twice=twice)


def draw(page, sheet):
    tap(page, "Sortear la ronda")
    rows = map(PAIR.findall, page.locator(".desk-list a.row").all_inner_texts())
    sheet.rounds.append({n: list(map(sheet.pairs.index, row)) for n, row in enumerate(rows, 1)})
    check_a_table_is_in_sight(page)


def give(page, sheet, side, *tables):
    for table in tables:
        follow(page, page.locator(f"#table-{table}"))
        follow(page, page.locator(f"[value={('first', 'second')[side]}]"))
        sheet.win(table, side)


def check_a_table_is_in_sight(page):
    row = page.locator(".desk-list a.row").first.bounding_box()
    assert row["y"] + row["height"] <= page.get_by_role("link", name="Torneos").bounding_box()["y"]


def test_every_page_and_paper_is_right_after_each_mishap(club_network, site, visit, make_user):
    organiser = make_user()
    page = visit(reverse("tournaments:new") + "?mode=in-person", user=organiser, **SMALL)
    page.locator("[name=name]").fill("Noche de escoba")
    page.locator("[name=starts_at]").fill(f"{timezone.now() + timedelta(days=2):%Y-%m-%d}T18:00")
    tap(page, "Publicar", "Organizar", "Importar una lista")
    page.locator("textarea[name=text]").fill(LIST)
    follow(page, page.locator("form:has(textarea) button.primary"))
    tap(page, "Importar 11", "Organizar")
    follow(page, page.locator(".desk-step button"))
    tournament = Tournament.objects.get(organiser=organiser)
    said = Pages(tournament, page, visit(reverse("tournaments:screen", args=[tournament.pk]), locale="es"))
    sheet = Sheet([str(each) for each in tournament.entrants.order_by("seed")])
    assert said.read(said.url("entrants"), ".entrant-row .badge")[0][-1] == "N.º 11 del sorteo"
    draw(page, sheet)

    give(page, sheet, 1, 1, 2)
    check_a_table_is_in_sight(page)
    follow(page, page.locator("#table-2"))
    tap(page, "Borrar el resultado", twice=True)
    del sheet.winners[1, 2]
    said.check(sheet, "mesa 2: se borró el resultado")

    tap(page, "Inscribir a quien llega tarde")
    page.locator("[name=player_1]").fill("Marta")
    page.locator("[name=player_2]").fill("Víctor")
    tap(page, "Añadir a la lista", "Sí, continuar", "Organizar")
    sheet.pairs.append("Marta / Víctor")
    sheet.late.add(11)
    said.check(sheet, "Marta / Víctor")

    tap(page, "Sustituir a un jugador", "Ana / Luis")
    page.get_by_text("Sustituir a Luis").tap()
    page.locator("details[open] [name=name]").fill("Zoe")
    tap(page, "Apuntar este nombre", "Organizar")
    sheet.pairs[sheet.pairs.index("Ana / Luis")] = "Ana / Zoe"
    said.check(sheet, "Zoe sustituyó a Luis")

    give(page, sheet, 0, 2, 3, 4, 5)
    draw(page, sheet)
    tables = sheet.rounds[-1]
    tap(page, "Cambiar un emparejamiento", sheet.tables[0][0], sheet.tables[3][0])
    page.go_back()
    tap(page, sheet.tables[4][0])
    tap(page, "Hacer el cambio", twice=True)
    tables[1][0], tables[5][0] = tables[5][0], tables[1][0]
    said.check(sheet, "cambió de sitio")

    tap(page, "Retirar o descalificar", sheet.tables[2][0], "Retirar")
    sheet.gone.add(tables[3][0])
    sheet.win(3, 1)
    said.check(sheet, "se retiró")
    tap(page, "Deshacer", twice=True)
    sheet.gone.clear()
    del sheet.winners[2, 3]
    said.check(sheet, "Deshecho")

    slip = reverse("tournaments:report", args=[open_tables(tournament)[1].key])
    one, other = visit(slip, **SMALL), visit(slip, **SMALL)
    follow(one, one.locator("[value=first]"))
    follow(page, page.locator("#table-2"))
    follow(other, other.locator("[value=second]"))
    tap(page, "Confirmar")
    expect(page.get_by_role("alert")).to_contain_text(f"Victoria de {sheet.tables[1][1]}")
    tap(page, "Volver a la organización")
    said.check(sheet, "Deshecho")
    follow(page, page.get_by_role("button", name="Confirmar").last)
    sheet.win(2, 1)
    said.check(sheet, f"{sheet.tables[1][1]} ganó")

    give(page, sheet, 1, 1)
    tap(page, "Terminar ahora")
    tap(page, "Terminar con estos puestos", twice=True)
    sheet.rounds[-1] = {number: tables[number] for number in (1, 2)}
    sheet.finished = True
    said.check(sheet, "antes de tiempo")
    views = [("desk",), ("rounds",), ("crosstable",), ("desk_by_table", 2), ("desk_by_name", 2)]
    rested = [said.read(said.url(*view), "main")[0][0].count("Descansa") for view in views]
    assert rested == [0, 0, 1, 0, 0], "a table that was cut off is no bye, and only round 1 had one"
    assert [row["Ronda"] for row in said.csv("export_results") if row["Nota"] == "Descansa"] == ["1"]
    site.run("audit")
