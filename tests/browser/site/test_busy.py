"""What a person meets when the site has no room for their request."""

import socket
from contextlib import ExitStack, contextmanager

from django.db import transaction
from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import User
from config.server.web.lanes import PASSWORDS
from tests.conftest import PASSWORD

TOKEN = "t" * 32


@contextmanager
def logins_stuck(site, user):
    """Fill their lane and its queue with logins that wait for a locked row."""
    body = f"login={user.username}&password={PASSWORD}&csrfmiddlewaretoken={TOKEN}"
    head = f"Host: localhost\r\nCookie: csrftoken={TOKEN}\r\nContent-Length: {len(body)}\r\n"
    kind = "Content-Type: application/x-www-form-urlencoded\r\n"
    with transaction.atomic(), ExitStack() as crowd:
        User.objects.filter(pk=user.pk).update(last_login=timezone.now())
        for _ in range(PASSWORDS.threads + PASSWORDS.max_waiting):
            connection = crowd.enter_context(socket.create_connection(("127.0.0.1", site.port), 30))
            connection.sendall(f"POST /accounts/login/ HTTP/1.1\r\n{head}{kind}\r\n{body}".encode())
        yield


def test_a_login_that_is_turned_away_is_sent_again_by_itself(site, chromium, make_user):
    ana, luis = make_user(), make_user()
    with chromium.new_context(locale="es", viewport={"width": 360, "height": 560}) as browser:
        page = browser.new_page()
        page.goto(f"{site.url}/accounts/login/?next=/accounts/")
        page.fill("[name=login]", ana.username)
        page.fill("[name=password]", PASSWORD)
        with logins_stuck(site, luis), page.expect_response(lambda answer: answer.status == 503):
            page.press("[name=password]", "Enter")
        expect(page.get_by_role("heading", name="Un momento")).to_be_visible()
        expect(page.get_by_role("button", name="Volver a enviar")).to_be_in_viewport(ratio=1)
        expect(page).to_have_url(f"{site.url}/accounts/")
        expect(page.locator("main")).to_contain_text(ana.username)


def test_a_form_that_could_hold_a_file_is_sent_again_with_a_tap(site, chromium, make_user):
    ana, luis = make_user(), make_user()
    with chromium.new_context() as browser:
        page = browser.new_page()
        page.goto(f"{site.url}/accounts/login/?next=/accounts/")
        page.fill("[name=login]", ana.username)
        page.fill("[name=password]", PASSWORD)
        page.locator("[name=login]").evaluate("field => field.form.enctype = 'multipart/form-data'")
        with logins_stuck(site, luis), page.expect_response(lambda answer: answer.status == 503):
            page.press("[name=password]", "Enter")
        page.wait_for_load_state()
        page.get_by_role("button", name="Send it again").click()
        expect(page).to_have_url(f"{site.url}/accounts/")
