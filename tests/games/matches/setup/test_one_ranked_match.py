"""One live ranked match at a time, by whatever door."""

import pytest

from common.refusals import Refusal
from games.matches.models import Clock, Match
from games.matches.play import leaving
from games.matches.play.finish import abort
from games.matches.setup import seating
from games.matches.setup.rematch import rematch
from games.matches.setup.scheduled import create_scheduled
from games.web.lobby.tables import public_tables
from games.web.matchmaking import invitations, queueing
from tests.tables import fresh, start_match


def by_queue(user, other):
    for each in (user, other):
        queueing.join(user=each, ladder="escoba-2")


def by_opening(user, other):
    seating.open_table(host=user, game="mentiroso", ranked=True)


def by_joining(user, other):
    seating.join(match_id=seating.open_table(host=other, game="escoba", ranked=True).id, user=user)


def by_challenge(user, other):
    sent = invitations.challenge(sender=other, name=user.username, game="escoba", ranked=True)
    invitations.accept(invitation_id=sent.pk, user=user)


def by_rematch(user, other):
    earlier = seating.create_match(
        game="escoba",
        options=Match.objects.first().options | {"seats": 2},
        clock=Clock(),
        players=[user, other],
    )
    abort(match_id=earlier.id)
    Match.objects.filter(pk=earlier.pk).update(ranked=True)
    rematch(match_id=earlier.id, user=user)


def by_tournament(user, other):
    parties = {1: [user], 2: [other]}
    create_scheduled(game="escoba", options={}, clock=Clock(), parties=parties, grace_seconds=60, ranked=True)


DOORS = [by_queue, by_opening, by_joining, by_challenge, by_rematch]


@pytest.mark.parametrize("door", [*DOORS, by_tournament])
def test_an_open_ranked_table_gives_way_to_its_hosts_next_ranked_seat(users, committed, door):
    ana, luis, *_ = users
    ranked, casual = (seating.open_table(host=ana, game="escoba", ranked=kind) for kind in (True, False))
    with committed():
        door(ana, luis)
    assert (fresh(ranked).status, fresh(casual).status) == ("aborted", "open")
    assert fresh(ranked).called_off == {"cause": "elsewhere", "seats": [0]}
    assert ana.seats.filter(match__ranked=True, match__status__in=Match.UNFINISHED).count() == 1


@pytest.mark.parametrize("resigned", [False, True])
@pytest.mark.parametrize("door", DOORS)
def test_every_door_is_shut_until_a_ranked_match_ends(users, door, resigned):
    ana, *_, pepe = users
    match = start_match(users[:3])
    Match.objects.update(ranked=True)
    if resigned:
        leaving.resign(match_id=match.id, user_id=ana.pk)
    with pytest.raises(Refusal) as refusal:
        door(ana, pepe)
    assert refusal.value.code in ("playing", "busy")


def test_the_lobby_offers_no_ranked_seat_to_whoever_is_in_a_ranked_match(users, client):
    ana, _, marta, pepe = users
    start_match(users[:2], ranked=True)
    seating.open_table(host=marta, game="escoba", ranked=True)
    listed = public_tables({ana.pk, pepe.pk})
    assert (len(listed[ana.pk].live), len(listed[pepe.pk].live)) == (0, 1)
    client.force_login(ana)
    assert "You are in a ranked match" in client.get("/play/escoba/ranked/").text
