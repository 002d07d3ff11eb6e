"""Pages that keep themselves up to date, and say when they can't."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games.matches.play.finish import abort
from games.matches.setup.seating import open_table
from games.web.matchmaking import invitations, queueing
from games.web.matchmaking.models import Ticket
from tests.running_site import wait_until

OUT_OF_SIGHT = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def opened(visit, path, user):
    """A page whose clock the test can move, and its sockets, once the first has been answered."""
    page, sockets = visit("about:blank", user=user), []
    page.clock.install()
    page.on("websocket", lambda socket: sockets.append(socket))
    page.goto(path)
    expect(page.locator("[data-feed=notices][data-digest]")).to_be_attached()
    return page, sockets


def test_an_idle_lobby_has_one_socket_and_asks_for_nothing(visit, make_user):
    page, sockets = opened(visit, "/", make_user())
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.clock.run_for(15_000)
    table = open_table(host=make_user(), game="escoba")
    expect(page.locator(f"#go-{table.pk}")).to_be_visible()
    assert (len(sockets), [url for url in asked if "/static/" not in url]) == (1, [])
    page.locator(f"#go-{table.pk}").tap()  # with a form that was drawn for everybody
    page.wait_for_url(table.get_absolute_url())
    abort(match_id=table.pk)


def test_a_page_says_when_it_is_stale_and_catches_up(visit, make_user, complaints):
    page, _ = opened(visit, "/", make_user())
    page.context.set_offline(True)
    page.clock.run_for(4_000)
    expect(page.get_by_text("No connection")).to_be_visible()
    table = open_table(host=make_user(), game="escoba")
    page.context.set_offline(False)
    expect(page.locator(f"#go-{table.pk}")).to_be_visible()
    expect(page.get_by_text("No connection")).to_be_hidden()
    complaints[:] = [line for line in complaints if "ERR_INTERNET_DISCONNECTED" not in line]
    abort(match_id=table.pk)


def test_a_tab_out_of_sight_lets_its_socket_go_until_it_is_seen(visit, make_user):
    user = make_user()
    page, sockets = opened(visit, "/history/", user)
    page.evaluate(OUT_OF_SIGHT, True)
    for _ in range(4):
        page.clock.run_for(16_000)
        page.wait_for_timeout(200)  # for the pong
    wait_until(lambda: page.evaluate("true") and all(socket.is_closed() for socket in sockets))
    invitations.challenge(sender=make_user(), name=user.username, game="escoba", ranked=False)
    page.evaluate(OUT_OF_SIGHT, False)
    expect(page.get_by_role("button", name="Accept")).to_be_visible()


def test_logging_out_in_another_tab_takes_the_notices_away(visit, make_user):
    user = make_user()
    invitations.challenge(sender=make_user(), name=user.username, game="escoba", ranked=False)
    page = visit("/history/", user=user)
    expect(page.get_by_role("button", name="Accept")).to_be_visible()
    other = page.context.new_page()
    other.goto("/accounts/")
    other.get_by_role("button", name="Log out").tap()
    expect(page.get_by_text("This page is out of date.")).to_be_visible()
    expect(page.get_by_role("button", name="Accept")).to_be_hidden()


def test_the_queues_page_keeps_its_place_for_as_long_as_it_is_open(visit, make_user):
    user = make_user()
    queueing.join(user=user, ladder="mentiroso")
    page, ticket = visit("/ranked/", user=user), Ticket.objects.filter(user=user)
    for _ in range(2):  # the first could be the socket's opening
        ticket.update(seen_at=timezone.now() - timedelta(minutes=1))
        wait_until(ticket.present().exists)
    page.goto("/history/")
    ticket.update(seen_at=timezone.now() - timedelta(minutes=1))
    page.go_back()
    wait_until(ticket.present().exists)
    queueing.leave(user=user)
    expect(page.get_by_text("You are no longer in the queue.")).to_be_visible()
