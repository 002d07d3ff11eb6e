from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone, translation

from accounts import guests, tasks
from accounts.models import User
from common.refusals import Refusal
from games.matches.models import Match
from games.matches.setup import seating
from tests.conftest import PASSWORD
from tests.tables import play_out, start_match

pytestmark = pytest.mark.django_db


@pytest.fixture
def arrive(rf):
    def arrive(address="10.0.0.1"):
        request = rf.post("/", REMOTE_ADDR=address)
        request.session, request.user = SessionStore(), AnonymousUser()
        return guests.player_for(request)

    return arrive


def test_a_guest_has_a_name_in_their_language_and_no_password(arrive):
    with translation.override("es"):
        guest = arrive()
    assert guest.is_guest
    assert guest.username.startswith("Invitado-")
    assert not guest.has_usable_password()


def test_a_name_that_is_taken_gives_way_to_a_longer_one(arrive, monkeypatch):
    monkeypatch.setattr(guests, "secrets", SimpleNamespace(choice=min))
    assert [arrive().username for _ in range(2)] == ["Guest-1000", "Guest-10000"]


def test_guests_are_limited_for_each_address(arrive, settings):
    settings.PEOPLE_PER_ADDRESS = 1
    arrive(), arrive(), arrive()
    with pytest.raises(Refusal, match="the limit is 3 in 10 minutes"):
        arrive()
    assert arrive("10.0.0.2").is_guest


def test_a_guest_who_registers_keeps_their_history(arrive, client):
    guest = arrive()
    match = play_out(start_match([guest], "mentiroso", bots=["casual"]))
    client.force_login(guest)
    assert guest.username in client.get("/accounts/signup/").text

    client.post("/accounts/signup/", {"username": "Ana", "password1": PASSWORD, "password2": PASSWORD})

    ana = User.objects.get()
    assert (ana.pk, ana.username, ana.is_guest) == (guest.pk, "Ana", False)
    assert ana.check_password(PASSWORD)
    assert match.id in client.get("/history/").text


def test_a_guest_can_log_in_to_an_account_but_not_set_a_password(arrive, client, make_user):
    ana = make_user("ana")
    client.force_login(arrive())
    assert client.get("/accounts/password/set/").url.startswith("/accounts/signup/")
    client.post("/accounts/login/", {"login": "ana", "password": PASSWORD})
    assert client.get("/accounts/").context["user"] == ana


def test_a_guest_can_neither_open_nor_join_a_ranked_table(arrive, make_user):
    table = seating.open_table(host=make_user(), game="escoba", ranked=True)
    with pytest.raises(Refusal, match="need an account"):
        seating.join(match_id=table.id, user=arrive())
    with pytest.raises(Refusal, match="need an account"):
        seating.open_table(host=arrive(), game="escoba", ranked=True)
    assert Match.objects.get().seats.count() == 1


def test_idle_guests_go_unless_someone_elses_history_names_them(arrive, make_user):
    unused, alone, friend, recent = (arrive() for _ in range(4))
    ana = make_user()
    play_out(start_match([alone], "mentiroso", bots=["casual"]))
    shared = play_out(start_match([friend, ana], "mentiroso"))
    User.objects.exclude(pk=recent.pk).update(last_login=timezone.now() - timedelta(days=31))

    tasks.tidy_up()

    assert not User.objects.filter(pk__in=[unused.pk, alone.pk]).exists()
    assert dict(User.objects.values_list("pk", "is_active")) == {
        friend.pk: False,
        recent.pk: True,
        ana.pk: True,
    }
    assert list(Match.objects.all()) == [shared]
