"""Walks every HTTP route against the table in `table/`.

Whoever is not allowed must change nothing, and no answer may hold a secret that is not theirs.
"""

import json
import re
from dataclasses import replace
from itertools import product
from urllib.parse import parse_qs, urlsplit

import pytest
from django.contrib import admin
from django.test import Client, RequestFactory
from django.urls import URLResolver, get_resolver, resolve

from accounts.models import User
from accounts.moderation.suspension import suspend
from accounts.personal_data import delete_account
from games.matches.models import Match
from tests.access.rows import EVERYONE, GUEST, LOGGED_IN, ORGANISER, OTHER, VISITOR, get
from tests.access.table import ROWS
from tests.access.table.admission import OPEN_TO_OUTSIDERS
from tests.access.trying import CSRF_TOKEN, ELSEWHERE, Trier
from tests.access.world import World
from tests.club import set_site
from tests.undoing import undone
from tournaments.entry import publishing
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db

METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"]
#: The ids of things that belong to one tournament.
PARTS = {"entrant", "member", "invitation", "playing", "left_out", "table", "decided", "key"}


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), undone():
        yield World()


@pytest.fixture
def trier(world, monkeypatch):
    # Its organiser has a tournament at every stage, which is more than anyone may.
    monkeypatch.setattr(publishing, "MAX_UNFINISHED", 100)
    return Trier(world)


def routes(patterns, prefix=""):
    for each in patterns:
        route = prefix + (str(each.pattern).removeprefix("^") if prefix else str(each.pattern))
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def route_of(row, world):
    """Raises Resolver404 for a row with no route."""
    return resolve(row.url.format_map(world.ids).partition("?")[0]).route


def test_the_table_has_every_route_and_no_other(world):
    assert {route_of(row, world) for row in ROWS} == set(routes(get_resolver().url_patterns))


def test_the_table_has_every_action_of_the_admin(world):
    request = RequestFactory().get("/")
    request.user = world.users["superuser"]
    offered = {
        (f"/admin/{model._meta.app_label}/{model._meta.model_name}/", name)
        for model, page in admin.site._registry.items()
        for name in page.get_actions(request)
    }
    assert {(row.url, row.action) for row in ROWS if row.action and row.who} == offered


def test_no_route_of_a_match_gives_away_an_open_daily_deal(trier, world):
    """To someone with its link. The next walk keeps its seed, links and scores off every other route."""
    matches = {name for name, key in world.ids.items() if Match.objects.filter(pk=str(key)).exists()}
    of_a_match = [row for row in ROWS if any(f"{{{name}}}" in f"{row.url} {row.data}" for name in matches)]
    with_a_match = {route for route in routes(get_resolver().url_patterns) if "match_id>" in route}
    assert with_a_match <= {route_of(row, world) for row in of_a_match}
    distinct = {(row.method, route_of(row, world), row.action): row for row in of_a_match}
    with trier:
        for row, name in product(distinct.values(), ["daily_live", "daily_ended"]):
            ids = world.ids | dict.fromkeys(matches, world.ids[name])
            for role in sorted(row.roles - ORGANISER - OTHER):
                answer = trier.ask(row, role, ids=ids)
                if not row.url.startswith("/admin/") and answer.changed - {"User", "Session"}:
                    trier.fault(row, role, f"changed something of {name}: {answer}")


def test_everyone_can_do_what_the_table_says_and_nothing_else(trier):
    with trier:
        for row in ROWS:
            for role in sorted(row.roles & row.who):
                trier.must_work(row, role)
            answers = {role: trier.must_be_refused(row, role) for role in sorted(row.roles - row.who)}
            if not row.who and row.refusal not in {answer.status for answer in answers.values()} - {404}:
                trier.fault(row, "anyone", f"was never refused with {row.refusal}")


def test_a_method_that_is_not_in_the_table_changes_nothing_and_opens_nothing(trier, world):
    """So no GET does what a POST does. It is tried by one who may use the route, and one who may not."""
    by_route = {}
    for row in ROWS:
        by_route.setdefault(route_of(row, world), []).append(row)
    with trier:
        for rows in by_route.values():
            row = max(rows, key=lambda row: bool(row.changes))
            outsiders = (row.roles & LOGGED_IN).difference(*(each.who for each in rows))
            for method in (method for method in METHODS if method not in {each.method for each in rows}):
                tried = replace(row, method=method, changes="")
                if (answer := trier.ask(tried, row.actor)).changed - {each.may_touch for each in rows}:
                    trier.fault(tried, row.actor, f"should only read: {answer}")
                if answer.status == 405:
                    continue
                if outsiders and row.who:
                    trier.must_be_refused(tried, max(outsiders))
                if method not in ("GET", "POST"):
                    break  # the view takes the rest for a GET too


def test_a_write_with_a_cookie_needs_the_csrf_token_and_our_origin(trier):
    with trier:
        forgeries = [{}, {"X-CSRFToken": CSRF_TOKEN, "Origin": ELSEWHERE.rstrip("/")}]
        for row in (row for row in ROWS if row.method == "POST" and row.who and not row.by_key_alone):
            for headers in forgeries:
                if (answer := trier.must_be_refused(row, row.actor, headers=headers)).status != 403:
                    trier.fault(row, row.actor, f"was not taken for a forgery: {answer}")


def test_logging_in_after_a_post_leads_to_a_page_that_can_be_opened(trier):
    """A view that takes only a POST, and needs a user, goes under `accounts.decorators.post_only`."""
    with trier:
        for row in (row for row in ROWS if row.method == "POST" and not row.who & VISITOR):
            onward = urlsplit(trier.ask(row, "visitor").location)
            for page in set(parse_qs(onward.query).get("next", ())) - {"/"}:
                if trier.ask(get(page, row.who), row.actor).status == 405:
                    trier.fault(row, "visitor", f"is sent on to {page}, which takes no GET")


def test_a_token_opens_nothing_but_the_api(trier):
    with trier:
        for row in ROWS:
            if row.actor == "player" and not row.who & VISITOR and not row.url.startswith("/api/"):
                trier.must_be_refused(row, "program")


def test_the_ids_of_one_tournament_are_no_use_in_another(trier, world):
    with trier:
        rows = [row for row in ROWS if PARTS & set(re.findall(r"{(\w+)}", row.url))]
        assert len(rows) >= len(PARTS)
        theirs = world.ids | world.rivals
        swapped = theirs | {name: world.ids[name] for name in PARTS}
        for row in rows:
            role = "other" if row.who >= ORGANISER else row.actor
            trier.must_work(row, role, ids=theirs)
            trier.must_be_refused(row, role, ids=swapped)


@pytest.mark.parametrize("end", [suspend, delete_account])
def test_the_session_and_token_of_an_ended_account_can_do_no_more_than_a_visitor(trier, world, end):
    with trier:
        for role in sorted(LOGGED_IN - GUEST):
            with undone():
                end(User.objects.get(username=role))
                for row in (row for row in ROWS if row.actor == role and row.who):
                    if not row.who & VISITOR:
                        trier.must_be_refused(row, role, but_for=["Session"])
                    if row.url.startswith("/api/v1/matches") and trier.ask(row, "program").status != 401:
                        trier.fault(row, "program", "took an ended token")


def test_no_page_that_takes_a_next_leads_off_the_site(trier):
    """Every other request of the walk names a whole address. These only look as if they were ours."""
    with trier:
        pages = tuple(f"/accounts/{page}/" for page in ("login", "signup", "logout", "password"))
        for row in ROWS:
            if row.method == "POST" and row.url.startswith((*pages, "/language/", "/admin/log")):
                for place in ("//elsewhere.invalid", "/\\elsewhere.invalid"):
                    trier.ask(
                        replace(row, url=f"{row.url}?next={place}", data=row.data | {"next": place}),
                        row.actor,
                    )


def test_a_members_only_site_gives_an_outsider_nothing(trier, world):
    """Whatever keys and links they hold. The guest was in before it closed."""
    set_site(members_only=True, sign_up="invitation")
    kept = [event.name for event in Tournament.objects.all()] + [world.ids["finished"], "quitter", "/@"]
    distinct = {(row.method, route_of(row, world)): row for row in reversed(ROWS)}
    with trier:
        for row, role in product(distinct.values(), ["visitor", "guest", "program"]):
            # A token is no key to a page, and one that is wrong is none to the API.
            headers = {"Authorization": "Bearer wrong"} if row.url.startswith("/api/v1/") else {}
            answer = trier.ask(row, role, headers={"X-CSRFToken": CSRF_TOKEN, **headers})
            if OPEN_TO_OUTSIDERS.match(row.url):
                if shown := [text for text in kept if text in answer.text]:
                    trier.fault(row, role, f"shows {shown}")
            elif not _is_shut_out(answer):
                trier.fault(row, role, f"was not shut out: {answer}")
        for row in (row for row in ROWS if OPEN_TO_OUTSIDERS.match(row.url) and row.who & VISITOR):
            if row.url != "/accounts/signup/":
                trier.must_work(row, "visitor")
        trier.must_be_refused(next(row for row in ROWS if str(row) == "POST /accounts/signup/"), "guest")


def _is_shut_out(answer):
    to_the_login = urlsplit(answer.location).path == "/accounts/login/" and not answer.text
    refused = answer.status == 401 and json.loads(answer.text).keys() == {"code", "message"}
    return (to_the_login or refused) and not answer.changed


def test_a_members_only_site_serves_its_members_and_no_shared_cache(trier, world):
    set_site(members_only=True)
    with trier:
        for row in (row for row in ROWS if row.who >= EVERYONE):
            trier.must_work(row, "program" if row.url.startswith("/api/v1/") else "player")
    client = Client()
    client.force_login(world.users["player"])
    pictures = [row.url for row in ROWS if ".png" in row.url and not OPEN_TO_OUTSIDERS.match(row.url)]
    assert pictures
    for url in ["/", *pictures]:
        assert "private" in client.get(url.format_map(world.ids))["Cache-Control"]
