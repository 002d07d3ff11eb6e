"""Invitations and approval, through the pages that a newcomer and the staff use."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import httpx
import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.admission import tasks
from accounts.admission.models import APPLICATION_KEPT_FOR, INVITATION_KEPT_FOR, Application, InvitationLink
from accounts.models import User
from accounts.notifications.inbox import notify
from games.matches.models import Seat
from tests.club import set_site
from tests.conftest import PASSWORD
from tests.running_site import wait_until

LINKS, REQUESTS = "/admin/admission/invitationlink/", "/admin/admission/application/"
SIGN_UP = "/accounts/signup/"


@pytest.fixture
def host(db, make_user):
    client = Client()
    client.user = make_user(is_staff=True, is_superuser=True)
    client.force_login(client.user)
    return client


def invitation(**terms):
    return InvitationLink.objects.create(**{"expires_at": timezone.now() + timedelta(days=1)} | terms)


def form_for(name, **fields):
    return {"username": name, "password1": PASSWORD, "password2": PASSWORD, **fields}


def sign_up(client, name="Lola", at=SIGN_UP, **fields):
    return client.post(at, form_for(name, **fields), follow=True)


def log_in(client, name="Lola", password=PASSWORD):
    return client.post("/accounts/login/", {"login": name, "password": password}, follow=True)


def become_a_guest(client):
    client.post(reverse("lobby:bots", args=["escoba"]))
    return get_user(client)


def answer(host, button):
    return host.post(f"{REQUESTS}{Application.objects.get().pk}/{button}/", follow=True)


def test_a_link_is_made_once_admits_its_number_and_can_be_revoked(host):
    set_site(sign_up="invitation")
    terms = {"key": host.get(LINKS).context["form"]["key"].value(), "max_uses": 2, "days": 3}
    host.post(LINKS, terms)
    page = host.post(LINKS, terms, follow=True)
    link = InvitationLink.objects.get()
    assert link.path in page.text

    for name in ("Ana", "Bea"):
        sign_up(client := Client(), name, link.path)
        assert get_user(client).username == name
    assert "has been used" in sign_up(Client(), "Carla", link.path).text
    host.post(f"{LINKS}{link.pk}/revoke/")
    assert "withdrawn" in sign_up(Client(), "Carla", link.path).text
    assert not User.named("Carla").exists()


@pytest.mark.parametrize(
    "query", ["", "?invitation=", "?invitation=%00", f"?invitation={'0' * 32}", "expired"]
)
def test_without_a_good_invitation_not_even_a_guest_signs_up(db, client, query):
    guest = become_a_guest(client)
    set_site(sign_up="invitation")
    at = invitation(expires_at=timezone.now()).path if query == "expired" else SIGN_UP + query
    assert "password1" not in client.get(at).text
    assert sign_up(client, at=at).status_code == 403
    assert User.objects.get(is_guest=True) == guest
    assert not User.named("Lola").exists()


def test_an_invitation_outlasts_a_full_stop_a_look_around_and_a_mistake(db, client):
    set_site(sign_up="approval")
    link = invitation()
    assert "You are invited" in client.get(f"{link.path}.").text
    sign_up(client, password2="another")
    sign_up(client)
    link.refresh_from_db()
    assert (get_user(client).username, link.uses, Application.objects.count()) == ("Lola", 1, 0)


def test_a_race_for_the_last_use_admits_one(own_site):
    set_site(sign_up="invitation")
    link = invitation()

    def register(name):
        with httpx.Client(base_url=own_site.url, timeout=30, trust_env=False) as browser:
            token = browser.get("/accounts/login/").cookies["csrftoken"]
            return browser.post(link.path, data=form_for(name, csrfmiddlewaretoken=token)).status_code

    wait_until(lambda: "You need an invitation" in httpx.get(own_site.url + SIGN_UP, trust_env=False).text)
    with ThreadPoolExecutor(3) as pool:
        assert sorted(pool.map(register, ["Ana", "Bea", "Carla"])) == [302, 403, 403]
    assert User.objects.count() == 1


def test_an_applicant_is_an_outsider_until_approved_and_is_then_told(host, client, mailoutbox):
    set_site(sign_up="approval")
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "es"
    waiting = sign_up(client, email="lola@example.org", introduction="<b>La de Paco</b>")
    assert not get_user(client).is_authenticated
    assert "is with the staff" in log_in(Client()).text
    assert "is with the staff" not in log_in(Client(), password="a guess").text
    assert host.get("/@Lola/").status_code == 404
    assert host.user.notifications.get().url == REQUESTS
    assert "&lt;b&gt;La de Paco" in host.get(REQUESTS).text
    assert not mailoutbox

    button = f"{REQUESTS}{Application.objects.get().pk}/approve/"
    assert "told them by email" in host.post(button, follow=True).text
    assert "already been answered" in host.post(button, follow=True).text
    [letter] = mailoutbox
    assert letter.to == ["lola@example.org"]
    assert "aprobada" in letter.subject
    assert "Tu cuenta está aprobada" in client.get(waiting.redirect_chain[-1][0]).text
    assert not host.user.notifications.exists()
    log_in(client)
    client.post(re.search(r"/accounts/email/confirm/\S+", letter.body)[0])
    assert get_user(client).confirmed_email == "lola@example.org"


def test_a_refusal_is_told_and_can_be_taken_back(host, client, mailoutbox):
    set_site(sign_up="approval")
    sign_up(client, email="lola@example.org")
    answer(host, "refuse")
    answer(host, "refuse")
    assert ["refused" in letter.body for letter in mailoutbox] == [True]
    assert "was refused" in log_in(client).text
    answer(host, "approve")
    log_in(client)
    assert get_user(client).username == "Lola"


def test_a_guest_who_applies_stays_a_guest_and_keeps_their_matches_once_approved(host, client):
    guest = become_a_guest(client)
    set_site(sign_up="approval")
    assert "is with the staff" in (waiting := sign_up(client)).text
    assert (get_user(client).is_guest, get_user(client).username) == (True, guest.username)
    answer(host, "approve")
    assert "is approved" in client.get(waiting.redirect_chain[-1][0]).text
    log_in(client)
    assert (get_user(client), get_user(client).is_guest) == (guest, False)
    assert Seat.objects.filter(user__username="Lola").exists()


def test_what_nobody_approved_or_can_use_is_forgotten(db):
    set_site(sign_up="approval")
    for name in ("Old", "New", "LetIn"):
        sign_up(Client(), name)
    User.named("LetIn").update(is_active=True)
    Application.objects.exclude(user__username="New").update(created_at=timezone.now() - APPLICATION_KEPT_FOR)
    invitation(expires_at=timezone.now() - INVITATION_KEPT_FOR)
    recent = invitation(expires_at=timezone.now())
    tasks.forget_expired()
    assert {user.username for user in User.objects.all()} == {"New", "LetIn"}
    assert Application.objects.get().user.username == "New"
    assert InvitationLink.objects.get() == recent


@pytest.mark.parametrize("closing", [{"guests": False}, {"members_only": True}])
def test_with_no_guests_one_who_was_in_is_a_visitor_and_can_still_register(db, client, closing):
    guest = become_a_guest(client)
    set_site(**closing)
    assert not become_a_guest(Client()).is_authenticated
    assert client.get("/history/").url.startswith("/accounts/login/")
    notify([guest.pk], "application", about="news", url="/", facts={})
    assert not guest.notifications.exists()
    sign_up(client)
    assert get_user(client) == guest
    assert client.get("/history/").status_code == 200


def test_an_outsiders_script_is_refused_and_a_page_comes_back_after_the_login(db, client):
    set_site(members_only=True)
    assert client.get("/lobby/news/", headers={"Sec-Fetch-Mode": "cors"}).status_code == 401
    assert client.get("/players/?q=a").url == "/accounts/login/?next=/players/%3Fq%3Da"
