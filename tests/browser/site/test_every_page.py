"""A walk over the whole site on a phone, in Spanish, whose words are the longer ones.

A page whose address takes no argument joins the walk by itself. Add any other here, or call `check_page`
in a browser test that reaches it anyway.
"""

from datetime import timedelta

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from games.matches.play.leaving import resign
from games.matches.setup.seating import open_table
from games.rules.catalog import GAMES
from games.web.profiles.counting import count
from tests.browser.page_checks import check_page
from tests.tables import fresh, start_match
from tests.tournaments.building import league, make_tournament, open_tables
from tests.tournaments.seasons.building import make_season, member
from tournaments.entry.registration import enter

WIDEST_NAME = "W" * 19


def plain_paths(resolver, namespace=""):
    for route in resolver.url_patterns:
        if route.pattern.regex.groups:
            continue
        if not isinstance(route, URLResolver):
            yield reverse(namespace + route.name)
        elif route.app_name not in ("admin", "ninja"):
            yield from plain_paths(route, namespace + (f"{route.namespace}:" if route.namespace else ""))


def walk(page, paths, *, seen):
    """Check each path that is a page to this visitor, and that is not among those `seen`."""
    for path in paths:
        answer = page.request.get(path, max_redirects=0)
        assert answer.status in (200, 302, 405), path
        if answer.status == 200 and "text/html" in answer.headers["content-type"] and path not in seen:
            seen.add(path)
            page.goto(path)
            check_page(page)


def test_the_pages_around_the_table(visit, arrange, make_user):
    finished, (ana, luis) = arrange("escoba")
    resign(match_id=finished.pk, user_id=luis.pk)
    arrange("mentiroso", {"seats": 5})
    open_table(host=make_user(f"{WIDEST_NAME}1"), game="escoba", ranked=True)
    open_table(host=ana, game="mentiroso", options={"seats": 5}, bots=["casual"])
    paths = list(plain_paths(get_resolver()))
    paths += [reverse(view, args=[game]) for view in ("learn:rules", "lobby:casual") for game in GAMES]
    paths += [reverse(view, args=["escoba"]) for view in ("lobby:ranked", "practice:lesson")]
    paths += [reverse("history:of", args=[ana.username]) + "?game=escoba"]
    champion = make_user(f"{WIDEST_NAME}3")
    ranked = start_match([champion, luis], ranked=True)
    resign(match_id=ranked.pk, user_id=luis.pk)
    count(ranked.pk)
    paths += [reverse(view, args=[champion.username]) for view in ("profiles:profile", "profiles:report")]
    seen = {reverse("lobby:news"), reverse("tournaments:dates")}  # parts of pages

    walk(page := visit(locale="es"), paths, seen=seen)
    key = {"uidb36": user_pk_to_url_str(luis), "key": default_token_generator.make_token(luis)}
    page.goto(reverse("account_reset_password_from_key", kwargs=key))
    check_page(page)

    page.goto("/")
    page.locator("[action$='escoba/bots/'] button").tap()
    page.wait_for_url("/matches/*/")
    walk(page, ["/", "/accounts/", "/accounts/signup/"], seen=set())  # these say more to a guest

    seen.remove("/")
    walk(visit(user=ana, locale="es"), paths, seen=seen)
    assert {"/", "/history/", "/accounts/", "/accounts/signup/", "/offline/"} <= seen


def test_the_pages_for_a_tournaments_entries(visit, make_user):
    organiser = make_user()
    terms = {"options": {"seats": 4, "teams": True}, "check_in_minutes": 10, "private": True}
    tournament = make_tournament(entrants=[(WIDEST_NAME, WIDEST_NAME)], organiser=organiser, **terms)
    entrant = enter(tournament_id=tournament.pk, user=organiser)
    paths = [reverse(f"tournaments:{view}", args=[tournament.pk]) for view in ("page", "entrants", "repeat")]
    paths += [reverse("tournaments:report_event", args=[tournament.pk])]
    paths += [reverse("tournaments:entrant", args=[tournament.pk, entrant.pk])]
    walk(visit(user=organiser, locale="es"), paths, seen=set())


def test_the_pages_for_a_change_of_plan(visit, make_user):
    organiser = make_user()
    names = [f"{WIDEST_NAME}{number}" for number in range(5)]
    tournament = make_tournament(entrants=names, organiser=organiser, rounds_played=1)
    current = tournament.rounds.last().places
    two = [current.exclude(table=None).first().entrant_id, current.get(table=None).entrant_id]
    pages = {"rounds": [], "finish": [], "swap_choice": [], "swap_with": two[:1], "swap": two}
    pages |= {"announcements": [], "payments": []}
    tournament.announcements.create(author=organiser, text=WIDEST_NAME * 3)
    paths = [reverse(f"tournaments:desk_{view}", args=[tournament.pk, *args]) for view, args in pages.items()]
    walk(visit(user=organiser, locale="es"), paths, seen=set())


def test_a_leagues_tables(visit):
    event = league([f"{WIDEST_NAME}{number}" for number in range(5)], legs=2, play_off=4)
    views = ("standings", "print_standings", "crosstable")
    walk(visit(locale="es"), [reverse(f"tournaments:{view}", args=[event.pk]) for view in views], seen=set())


def test_the_pages_of_a_leagues_desk(visit, make_user):
    organiser, names = make_user(), [f"{WIDEST_NAME}{number}" for number in range(3)]
    overdue = league(names, organiser=organiser, starts_at=timezone.now() - timedelta(days=10))
    pages = {"desk": [], "desk_calendar": [], "desk_move": [1], "desk_postpone": [open_tables(overdue)[0].pk]}
    paths = [reverse(f"tournaments:{view}", args=[overdue.pk, *args]) for view, args in pages.items()]
    walk(visit(user=organiser, locale="es"), paths, seen=set())


def test_the_pages_of_a_season(visit):
    season = make_season([f"{WIDEST_NAME}a", "Ana"], [f"{WIDEST_NAME}b", "Ana"], best_of=1)
    views = ("season", "season_events", "season_roster", "season_desk", "season_paper", "report_season")
    paths = [reverse(f"tournaments:{view}", args=[season.pk]) for view in views]
    paths += [reverse("tournaments:season_person", args=[season.pk, member(season, "Ana")])]
    walk(visit(user=season.organiser, locale="es"), paths, seen=set())


def test_a_refused_form_and_a_wrong_address(visit, complaints):
    page = visit("/accounts/signup/", locale="es")
    for field in ("username", "password1", "password2"):
        page.locator(f"[name={field}]").fill("?")
    page.keyboard.press("Enter")
    page.locator(".errorlist").first.wait_for()
    check_page(page)

    page.goto("/nada/")
    check_page(page)
    assert "status of 404" in complaints.pop()


@pytest.mark.parametrize(("game", "seats"), [("escoba", 4), ("mentiroso", 5)])
def test_a_table_in_play_and_when_it_is_over(sit, arrange, game, seats):
    match, users = arrange(game, {"seats": seats})
    player = fresh(match).seat_to_move.user
    table = sit(match, player, locale="es")
    check_page(table.page)
    for user in users:
        if user != player:
            resign(match_id=match.pk, user_id=user.pk)
    table.result.wait_for()
    check_page(table.page)


def test_a_table_that_waits_for_players(visit, make_user):
    host = make_user(f"{WIDEST_NAME}2")
    match = open_table(host=host, game="escoba", options={"seats": 4, "teams": True}, private=True)
    page = visit(match.get_absolute_url(), user=host, locale="es")
    page.get_by_text(host.username).first.wait_for()
    check_page(page)


def test_the_admin_works_under_the_content_policy(visit, make_user):
    page = visit("/admin/", user=make_user(is_staff=True, is_superuser=True))
    for path in ("", "matches/match/", "matches/matchtarget/add/", "matches/matchtarget/"):
        assert page.goto(f"/admin/{path}").ok
        check_page(page)
    page.locator("#action-toggle").click()
    assert page.locator(".action-select").first.is_checked()


def test_the_checks_find_what_they_look_for(visit, complaints):
    page = visit()
    page.evaluate("""() => {
        document.querySelector("h1").style.color = "#555";
        document.querySelector(".lobby-games").style.width = "500px";
        document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
    }""")
    with pytest.raises(AssertionError, match=r"scrolls sideways.*\n.*dark: color-contrast at h1"):
        check_page(page)
    assert "Content Security Policy" in complaints.pop()
    assert page.evaluate("window.ran") is None
