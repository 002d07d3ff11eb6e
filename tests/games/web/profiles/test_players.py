"""Searching, following and hiding."""

import json
import re
from io import BytesIO
from zipfile import ZipFile

import pytest

from accounts import following, presence
from accounts.models import Follow
from accounts.moderation import blocks
from accounts.moderation.suspension import restore, suspend
from accounts.personal_data import delete_account, export
from games.web.profiles.players import MAX_FOUND, SEARCHES

pytestmark = pytest.mark.django_db


@pytest.fixture
def me(client, make_user):
    client.force_login(user := make_user("me"))
    return user


def listed(client, text=""):
    return re.findall(r"<strong>([^<]+)</strong>", client.get("/players/", {"q": text}).text)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("JOSE", ["José", "jose_luis", "AnaJosé"]),
        (" @josé  Luís ", ["jose_luis"]),
        ("_", ["jose_luis"]),
        ("%", []),
        ("a\0", []),
    ],
)
def test_a_search_ignores_case_and_accents_and_takes_parts(client, make_user, text, names):
    for name in ("AnaJosé", "jose_luis", "José", "Pepe"):
        make_user(name)
    assert listed(client, text) == names


def test_a_search_finds_no_guest_and_nobody_blocked_suspended_or_deleted(client, me, make_user):
    make_user("e-guest", is_guest=True), make_user("e-member")
    suspend(make_user("e-suspended"))
    delete_account(make_user("e-deleted"))
    blocks.block(blocker=me, blocked=make_user("e-blocked"))
    blocks.block(blocker=make_user("e-blocker"), blocked=me)
    assert listed(client, "e") == ["e-member"]


def test_a_search_states_its_limits(client, make_user):
    for number in range(MAX_FOUND + 1):
        make_user(f"p{number}")
    assert len(listed(client, "p")) == MAX_FOUND
    assert "These are the first 20" in client.get("/players/?q=p").text
    assert "at most 30 characters" in client.get("/players/", {"q": "p" * 31}).text
    for _ in range(SEARCHES.limit - 2):
        SEARCHES.spend("127.0.0.1")
    refused = client.get("/players/?q=p")
    assert (refused.status_code, "30 times a minute" in refused.text) == (429, True)


def test_following_twice_is_following_once_and_leads_back(client, me, make_user):
    make_user("luis")
    assert client.post("/@luis/follow/", {"next": "/players/?q=lu"}).url == "/players/?q=lu"
    assert client.post("/@luis/follow/", {"next": "//example.org/"}).url == "/@luis/"
    assert listed(client) == ["luis"]
    assert "/@luis/unfollow/" in client.get("/@luis/").text
    client.post("/@luis/unfollow/")
    assert listed(client) == []


def test_a_block_ends_follows_both_ways_and_allows_no_new_one(client, me, make_user):
    luis = make_user("luis")
    following.follow(follower=me, followed=luis)
    following.follow(follower=luis, followed=me)
    blocks.block(blocker=luis, blocked=me)
    assert "follow this player" in client.post("/@luis/follow/", follow=True).text
    assert not Follow.objects.exists()


def test_the_limit_of_follows_is_told(client, me, make_user, monkeypatch):
    monkeypatch.setattr(following, "MAX_FOLLOWED", 1)
    following.follow(follower=me, followed=make_user("luis"))
    make_user("eva")
    assert "at most 1 players" in client.post("/@eva/follow/", follow=True).text
    assert listed(client) == ["luis"]


def test_export_suspension_and_deletion_cover_follows(client, me, make_user):
    luis = make_user("luis")
    following.follow(follower=me, followed=luis)
    following.follow(follower=luis, followed=me)
    assert [row["player"] for row in json.loads(ZipFile(BytesIO(export(me))).read("following.json"))] == [
        "luis"
    ]
    suspend(luis)
    assert listed(client) == []
    restore(luis)
    assert listed(client) == ["luis"]
    delete_account(luis)
    assert not Follow.objects.exists()


def test_hiding_takes_one_off_lists_and_the_profile_at_once(client, me):
    def shown():
        visitor = type(client)()
        return [
            "Here now" in visitor.get(path).text for path in ("/", "/players/", "/players/?q=me", "/@me/")
        ]

    presence.publish("test", {me.pk: ("/",)})
    assert all(shown())
    client.post("/players/presence/", {"hidden": "yes"})
    assert not any(shown())
    assert presence.is_looking(me.pk, "/")
    client.post("/players/presence/", {"hidden": "no"})
    assert all(shown())


def test_a_profile_hides_presence_from_whom_its_player_blocks(client, me, make_user):
    presence.publish("test", {(luis := make_user("luis")).pk: ()})
    assert "Here now" in client.get("/@luis/").text
    blocks.block(blocker=luis, blocked=me)
    assert "Here now" not in client.get("/@luis/").text
