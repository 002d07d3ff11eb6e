"""For a day after a block, a new guest may be the blocked person again, or a friend with the link."""

import re

import pytest
from django.test import Client

from accounts.models import User
from accounts.moderation.blocks import block
from common.refusals import Refusal
from games.chat import hearing, speaking
from games.matches.play.finish import abort
from games.matches.setup import seating
from games.matches.setup.rematch import rematch
from games.web.lobby.tables import public_tables
from games.web.table.chat import room_of
from tests.tables import fresh


@pytest.fixture
def ana(db, make_user):
    block(blocker=(ana := make_user("ana")), blocked=make_user("pest"))
    return ana


def link_for(match, user):
    (client := Client()).force_login(user)
    return re.search(r'id="share-link" value="([^"]+)"', client.get(match.get_absolute_url()).text)[1]


def follow(link, match):
    """Open a link as a visitor, and send its page's form."""
    page = (visitor := Client()).get(link).text
    visitor.post(f"/matches/{match.id}/join/", dict(re.findall(r'name="(key)" value="(\w+)"', page)))
    return User.objects.filter(is_guest=True, seats__match=match).first()


def hears(listener, speaker, match):
    room = room_of(match.id)
    line = speaking.say(room=room, user=speaker, text="hola")
    logged = line.pk in [each["id"] for each in hearing.log_message(room, listener.pk)["lines"]]
    assert logged == (listener.pk not in hearing.kept_from(room, line))
    return logged


@pytest.mark.parametrize("private", [True, False])
def test_a_friend_who_comes_by_the_players_link_sits_and_is_heard_in_the_rematch_too(ana, private):
    match = seating.open_table(host=ana, game="escoba", private=private)
    friend = follow(link_for(match, ana), match)
    assert hears(ana, friend, match)

    abort(match_id=match.id)
    for user in (friend, ana):
        again = rematch(match_id=match.id, user=user)
    assert hears(ana, friend, again)


def test_a_stranger_who_is_new_gets_no_seat_at_the_blockers_public_table(ana, make_user):
    match = seating.open_table(host=ana, game="escoba")
    newcomer, regular = make_user(), make_user(date_joined=ana.date_joined)

    for link in (match.get_absolute_url(), f"{match.get_absolute_url()}?key=0000", link_for(match, regular)):
        assert follow(link, match) is None
        assert "need an invitation" in Client().get(link).text
    assert not User.objects.filter(is_guest=True).exists()
    assert [len(each.live) for each in public_tables([None, newcomer.pk, regular.pk]).values()] == [0, 0, 1]
    seating.join(match_id=match.id, user=regular)
    assert fresh(match).status == "starting"


def test_a_new_player_is_told_when_their_words_would_not_arrive(ana, make_user):
    match = seating.open_table(host=(stranger := make_user(is_guest=True)), game="escoba")
    seating.join(match_id=match.id, user=ana)
    with pytest.raises(Refusal, match="only set phrases"):
        hears(ana, stranger, match)
