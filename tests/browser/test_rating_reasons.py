from django.utils import translation
from playwright.sync_api import expect

from games.matches.models import Clock
from games.matches.play import leaving
from games.matches.setup import seating
from games.ratings.models import RatingChange
from games.ratings.rebuild import rebuild, set_void
from games.ratings.wording import explain
from games.rules.catalog import GAMES
from tests.browser.page_checks import check_page

EVERY_REASON = [
    *({"code": code, "chance": 62} for code in ("won", "lost", "drew")),
    *({"code": code} for code in ("shared_first", "shared_place", "left", "established", "fixed")),
    *({"code": "provisional", "matches": left, "people": n} for left in (1, 7) for n in (0, 1)),
    {"code": "placed", "place": 2, "of": 4, "expected": 2.5},
    {"code": "repeated", "percent": 44},
    {"code": "bot_ceiling", "ceiling": 1700},
]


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


def test_the_result_explains_each_rating_as_the_history_does_until_it_is_voided(sit, make_user):
    winner, leaver = make_user(), make_user()
    match = won_by_resignation("escoba", [winner, leaver])
    RatingChange.objects.filter(user=winner).update(reasons=EVERY_REASON)
    table = sit(match, winner, locale="es")
    with translation.override("es"):
        expect(table.result.get_by_role("listitem")).to_have_text(explain(EVERY_REASON))
    expect(table.result).to_contain_text("1500 → 1530? +30")
    table.result.locator("summary").click()
    expect(table.result.locator("details").get_by_text("Abandonar cuenta como perder")).to_be_visible()
    check_page(table.page)

    set_void([match.id])
    rebuild(["escoba-2"])
    table.page.reload()
    expect(table.result).to_contain_text("invalidó esta partida")
    expect(table.result.locator(".rating-change")).to_have_count(0)
