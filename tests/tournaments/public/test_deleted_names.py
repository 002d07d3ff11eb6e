"""The log loses a deleted account's name at once, though its owner is not on the list."""

import pytest

from accounts.personal_data import delete_account
from tests.tournaments.building import make_tournament
from tests.tournaments.public.shown import shown
from tournaments.desk import organisers
from tournaments.entry import roster
from tournaments.models import Journal

pytestmark = pytest.mark.django_db


def check_it_goes(client, tournament, user):
    name = user.username
    assert name in shown(client, "log", tournament)
    delete_account(user)
    assert name not in shown(client, "log", tournament)


def test_of_an_entrant_who_was_removed(client, make_user):
    rosa = make_user("rosalinda")
    tournament = make_tournament(entrants=[rosa, "Ana"])
    entrant_id = rosa.entries.get().entrant_id
    roster.remove(tournament_id=tournament.pk, by=tournament.organiser, entrant_id=entrant_id)
    check_it_goes(client, tournament, rosa)


def test_of_a_co_organiser_and_acts_can_still_be_undone(client, make_user):
    rosa, tournament = make_user("rosalinda"), make_tournament(started=True)
    organisers.appoint(tournament_id=tournament.pk, by=tournament.organiser, name="rosalinda")
    check_it_goes(client, tournament, rosa)
    assert Journal.objects.filter(entry__act="drawn").exists()
