"""A second tap on a form's button sends nothing."""

import re
from contextlib import suppress
from urllib.parse import urljoin, urlsplit

import pytest
from django.urls import resolve
from playwright.sync_api import Error, expect

from accounts.models import User
from games.matches.models import Match
from tests.access.table import ROWS
from tests.access.world import World
from tests.conftest import PASSWORD
from tests.running_site import free_port, http

#: Whatever the page's state, so that no form is passed over for being folded away, empty or not yet offered.
BRING_OUT = """button => {
    for (let part = button; part; part = part.parentElement) {
        part.hidden = part.disabled = false;
        if (part.matches("details")) part.open = true;
        if (part.matches("dialog:not([open])")) part.showModal();
        if (getComputedStyle(part).display === "none") part.style.cssText = "display: block !important";
    }
    button.form.noValidate = true;
    button.scrollIntoView({ block: "center", behavior: "instant" });
    sessionStorage.clear();
}"""
#: The routes that change something and are not found: a script posts to them, with no form.
NO_FORM = re.compile(
    r"^api/|^practice/.+/answer/$|^notifications/device/|/(guest|rematch/decline|swap|away)/$"
)


def double_tap(button, *, seconds_apart):
    box = button.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    button.page.touchscreen.tap(*spot)
    button.page.wait_for_timeout(1000 * seconds_apart)
    button.page.touchscreen.tap(*spot)


def slow_down_answers(page):
    network = page.context.new_cdp_session(page)
    slow = {"offline": False, "latency": 1200, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", slow)


def route_of(url):
    return resolve(urlsplit(url).path).route


def forms_of(site, world):
    """Each route that a form posts to, with a page that has the form, and the session that is served it.

    They are looked for at each address of the table of who may do what, which has every route, and at the
    address above any that is posted to.
    """
    pages, found = {("organiser", f"/tournaments/{world.ids['entering']}/desk/"): None}, {}
    for row in (row for row in ROWS if row.who and not row.url.startswith("/api/")):
        path = (row.after or row.url).format_map(world.ids)
        above = path.rstrip("/").rpartition("/")[0] + "/"
        pages |= dict.fromkeys((row.actor, each) for each in ([path, above] if row.changes else [path]))
    for role, path in pages:
        # A reset's link logs out whoever else opens it, and keeps its key in a new session.
        session = "none" if "/reset/key/" in path else world.sessions.get(role, "none")
        answer = http.get(site.url + path, headers={"Cookie": f"sessionid={session}"})
        if answer.is_redirect:
            path = urlsplit(answer.headers["Location"]).path
            session = answer.cookies.get("sessionid") or session
            answer = http.get(site.url + path, headers={"Cookie": f"sessionid={session}"})
        html = answer.text
        for opening, inside in re.findall(r'(<form [^>]*method="post"[^>]*>)(.*?)</form>', html, re.DOTALL):
            for button in re.findall(
                r'<button(?![^>]*type="button")[^>]*>|<input [^>]*type="submit"', inside
            ):
                [action, *_] = *re.findall(r'action="([^"]*)"', button + opening), ""
                found.setdefault(route_of(urljoin(path, action)), (session, path, action))
    return found


def begin_an_import(site, world):
    """Its preview has forms only while a list waits."""
    token, url = "t" * 32, f"{site.url}/tournaments/{world.ids['entering']}/import/"
    cookies = f"sessionid={world.sessions['organiser']}; csrftoken={token}"
    fields = {"text": "Remedios", "csrfmiddlewaretoken": token}
    assert http.post(url, data=fields, headers={"Cookie": cookies}).is_redirect


def posts_held_back(page):
    """A list that gains each POST's route. None is answered with a page, as if the network were slow."""
    routes, browser = [], page.context.new_cdp_session(page)

    def on_request(paused):
        which = {"requestId": paused["requestId"]}
        if paused["request"]["method"] == "POST":
            routes.append(route_of(paused["request"]["url"]))
            browser.send("Fetch.fulfillRequest", which | {"responseCode": 204})
        else:
            with suppress(Error):  # the page that asked may be gone
                browser.send("Fetch.continueRequest", which)

    # `page.route` would turn the cache off.
    browser.on("Fetch.requestPaused", on_request)
    browser.send("Fetch.enable", {"patterns": [{"resourceType": kind} for kind in ("Document", "XHR")]})
    return routes


class TestEveryForm:
    @pytest.fixture
    def site(self, request, monkeypatch):
        monkeypatch.setenv("EMAIL_URL", f"smtp://127.0.0.1:{free_port()}")  # for the forms that send mail
        return request.getfixturevalue("own_site")

    def test_each_is_sent_once(self, site, visit):
        world, page = World(), visit(double_taps=True)
        begin_an_import(site, world)
        forms, sent = forms_of(site, world), posts_held_back(page)
        writing = {
            route_of(row.url.format_map(world.ids)) for row in ROWS if row.changes and row.method != "GET"
        }

        # These people have tables and invitations waiting, whose notices would come over the buttons.
        # And a table's state would hide again a form that was brought out.
        page.route_web_socket(re.compile("/ws/"), lambda socket: None)
        times = {}
        for route, (session, path, action) in forms.items():
            page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
            page.goto(path)
            form = f'[action="{action}"]' if action else ':is(:not([action]), [action=""])'
            own = ":is(button:not([type=button]), [type=submit]):not([formaction])"
            button = page.locator(f'form[method=post]{form} {own}, [formaction="{action}"]').first
            button.evaluate(BRING_OUT)
            sent.clear()
            double_tap(button, seconds_apart=0.05)
            for _ in range(40):  # a busy machine is slow to send even the first
                page.wait_for_timeout(50)
                if route in sent:
                    break
            times[route] = sent.count(route)
        assert times == dict.fromkeys(forms, 1)
        assert {route for route in writing - forms.keys() if not NO_FORM.search(route)} == set()


def test_a_guest_registers_once_and_keeps_their_one_match(visit):
    page = visit(double_taps=True)
    before = set(Match.objects.values_list("pk", flat=True))
    slow_down_answers(page)
    double_tap(page.locator("[action$='escoba/bots/'] button"), seconds_apart=0.7)
    page.wait_for_url("/matches/*/", wait_until="commit")
    [match] = Match.objects.exclude(pk__in=before).filter(seats__user__is_guest=True)

    page = page.context.new_page()
    page.goto("/accounts/signup/")
    for field, text in (("username", "DosToques"), ("password1", PASSWORD), ("password2", PASSWORD)):
        page.locator(f"[name={field}]").fill(text)
    button = page.get_by_role("button", name="Create my account")
    button.scroll_into_view_if_needed()
    double_tap(button, seconds_apart=0.2)
    page.wait_for_url("/")
    assert match.seat_of(User.objects.get(username="DosToques").pk)
    page.goto("/accounts/")
    expect(page.get_by_role("main")).to_contain_text("DosToques")


def test_a_second_tap_that_lands_on_the_next_page_does_not_undo_the_first(visit):
    page = visit(double_taps=True)
    page.clock.set_fixed_time("2030-01-01T12:00:00")  # so that the next page comes in no time
    page.get_by_role("button", name="Español").tap()
    page.get_by_role("button", name="English").tap()
    assert not page.locator(".sending").count()
    page.reload()
    expect(page.locator("html")).to_have_attribute("lang", "es")

    page.clock.set_fixed_time("2030-01-01T12:00:01")
    page.get_by_role("button", name="English").tap()
    expect(page.locator("html")).to_have_attribute("lang", "en")
