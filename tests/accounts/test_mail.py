"""Mail through a real SMTP server, set up as an operator would: by URL."""

from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.management import CommandError, call_command

from config import environment
from tests.running_site import free_port

pytestmark = pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def use_url(settings, monkeypatch):
    def use(url):
        monkeypatch.setenv("EMAIL_URL", url)
        for name, value in environment.mail().items():
            setattr(settings, name, value)

    return use


@pytest.fixture(scope="module")
def server():
    def check(server, session, envelope, mechanism, login):
        return AuthResult(success=tuple(login) == (b"club@example.org", b"a/b#c"), handled=False)

    options = {"authenticator": check, "auth_required": True, "auth_require_tls": False}
    controller = Controller(Inbox(), hostname="127.0.0.1", port=free_port(), ready_timeout=30, **options)
    controller.start()
    yield controller
    controller.stop()


def ask_for_a_link(client, email):
    return client.post("/accounts/password/reset/", {"email": email}, follow=True)


def test_a_reset_link_arrives(client, jose, server, use_url):
    use_url(f"smtp://club%40example.org:a%2Fb%23c@127.0.0.1:{server.port}")
    assert "Check your email" in ask_for_a_link(client, jose.email).text
    assert "Check your email" in ask_for_a_link(client, "nobody@example.org").text
    [mail] = server.handler
    assert mail["To"] == jose.email
    assert "Hello, José" in mail.get_content()
    assert "/accounts/password/reset/key/" in mail.get_content()


@pytest.mark.parametrize("cause", ["refused", "credentials invalid"])
def test_a_failure_is_told_alike_for_any_address(client, jose, server, use_url, caplog, cause):
    use_url(f"smtp://club:wrong@127.0.0.1:{free_port() if cause == 'refused' else server.port}")
    for email in (jose.email, "nobody@example.org"):
        assert "send mail just now" in ask_for_a_link(client, email).text
    assert cause in caplog.text
    with pytest.raises(CommandError, match=f"EMAIL_URL.*{cause}"):
        call_command("sendtestemail", jose.email)


def test_an_outage_stops_nobody_from_registering(client, db, use_url):
    use_url(f"smtp://127.0.0.1:{free_port()}")
    form = {
        "username": "ana",
        "password1": "sota de copas",
        "password2": "sota de copas",
        "email": "a@example.org",
    }
    page = client.post("/accounts/signup/", form, follow=True)
    assert "Confirm your email later" in page.text
    assert page.context["user"].username == "ana"
