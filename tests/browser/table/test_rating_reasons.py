from playwright.sync_api import expect

from games.matches.models import Clock
from games.matches.play import leaving
from games.matches.setup import seating
from games.ratings.models import RatingChange
from games.ratings.rebuild import rebuild, set_void
from games.rules.catalog import GAMES
from tests.browser.page_checks import check_page

EVERY_REASON = {
    "Victoria, con un 62 % de probabilidades": {"code": "won", "chance": 62},
    "Derrota, con un 62 % de probabilidades": {"code": "lost", "chance": 62},
    "Empate, con un 62 % de probabilidades": {"code": "drew", "chance": 62},
    "Compartir el primer puesto nunca resta": {"code": "shared_first"},
    "Un puesto compartido cuenta como la media": {"code": "shared_place"},
    "Abandonar cuenta como perder": {"code": "left"},
    "deja de ser provisional": {"code": "established"},
    "un bot de la casa nunca cambia": {"code": "fixed"},
    "durante 1 partida más.": {"code": "provisional", "matches": 1, "people": 0},
    "durante 1 partida más, contra personas": {"code": "provisional", "matches": 1, "people": 1},
    "durante 7 partidas más.": {"code": "provisional", "matches": 7, "people": 0},
    "durante 7 partidas más, 1 contra personas": {"code": "provisional", "matches": 7, "people": 1},
    "Puesto 2 de 4, cuando lo previsto era un 2,5": {"code": "placed", "place": 2, "of": 4, "expected": 2.5},
    "esta cuenta un 44 %": {"code": "repeated", "percent": 44},
    "no se puede pasar de 1700": {"code": "bot_ceiling", "ceiling": 1700},
}


def won_by_resignation(game, users, **options):
    options = GAMES[game].options({"seats": len(users), **options})
    match = seating.create_match(
        game=game, options=options, clock=Clock(600, 600), players=users, ranked=True
    )
    for user in users:
        seating.get_ready(match_id=match.id, user_id=user.pk, cut="")
    for user in users[1:]:
        leaving.resign(match_id=match.id, user_id=user.pk)
    return match


def test_the_result_explains_each_rating_until_it_is_voided(sit, make_user):
    winner, leaver = make_user(), make_user()
    match = won_by_resignation("escoba", [winner, leaver])
    RatingChange.objects.filter(user=winner).update(reasons=[*EVERY_REASON.values()])
    table = sit(match, winner, locale="es")
    expect(table.result.get_by_role("listitem")).to_contain_text([*EVERY_REASON])
    expect(table.result).to_contain_text("1500 → 1530? +30")
    table.result.locator("summary").click()
    expect(table.result.locator("details").get_by_text("Abandonar cuenta como perder")).to_be_visible()
    check_page(table.page)

    set_void([match.id])
    rebuild(["escoba-2"])
    table.page.reload()
    expect(table.result).to_contain_text("invalidó esta partida")
    expect(table.result.locator(".rating-change")).to_have_count(0)
