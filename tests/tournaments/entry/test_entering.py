from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from accounts.moderation.blocks import block
from accounts.personal_data import delete_account
from common.refusals import Refusal
from games.matches.output.notices import notices_for
from tests.tournaments.building import fresh, make_tournament, play_round
from tournaments import receivers
from tournaments.engine import log, start
from tournaments.entry import lineups, registration, roster
from tournaments.entry.forms import TypedRow
from tournaments.models import Invitation

PAIRS = {"seats": 4, "teams": True}


@pytest.fixture
def people(db, make_user):
    return [make_user(name) for name in ("ana", "luis", "eva", "pau")]


def enter(tournament, *users):
    return [registration.enter(tournament_id=tournament.pk, user=user) for user in users][-1]


def the_list(tournament):
    return {str(entrant): entrant.status for entrant in tournament.entrants.all()}


def refusal(act, tournament, **arguments):
    with pytest.raises(Refusal) as raised:
        act(tournament_id=tournament.pk, **arguments)
    return raised.value.code


def accept(tournament, user):
    invitation = Invitation.objects.get(recipient=user)
    lineups.accept(tournament_id=tournament.pk, user=user, invitation_id=invitation.pk)


def test_the_waiting_list_moves_up_in_order(people):
    tournament = make_tournament(entrants=0, capacity=2)
    enter(tournament, *people, people[2])
    registration.withdraw(tournament_id=tournament.pk, user=people[0])
    assert the_list(tournament) == {"luis": "entered", "eva": "entered", "pau": "waiting"}
    luis = registration.entrant_of(tournament, people[1])
    roster.remove(tournament_id=tournament.pk, by=tournament.organiser, entrant_id=luis.pk)
    assert the_list(tournament) == {"eva": "entered", "pau": "entered"}
    assert "luis" in log.wording(tournament.log.get())


def test_simultaneous_entries_never_pass_the_cap(site, make_user):
    tournament = make_tournament(entrants=0, capacity=3, private=True)
    users = [make_user() for _ in range(6)]
    together = Barrier(len(users))

    def rush(user):
        together.wait()
        try:
            registration.enter(tournament_id=tournament.pk, user=user, key=tournament.invitation)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(users)) as pool:
        list(pool.map(rush, users))
    assert sorted(the_list(tournament).values()) == ["entered"] * 3 + ["waiting"] * 3


def test_a_pair_has_a_place_once_the_partner_accepts(people):
    ana, luis = people[:2]
    tournament = make_tournament(entrants=0, options=PAIRS, online=True)
    enter(tournament, ana, luis)
    lineups.invite_partner(tournament_id=tournament.pk, user=ana, username="LUIS")
    assert the_list(tournament) == {"ana": "incomplete", "luis": "incomplete"}
    assert "ana" in notices_for(luis)[0].text
    assert (
        refusal(lineups.accept, tournament, user=people[2], invitation_id=Invitation.objects.get().pk)
        == "gone"
    )
    accept(tournament, luis)
    assert the_list(tournament) == {"ana / luis": "entered"}
    assert not notices_for(luis)
    registration.withdraw(tournament_id=tournament.pk, user=ana)
    assert the_list(tournament) == {"luis": "incomplete"}
    assert refusal(lineups.name_partner, tournament, user=luis, name="Pepe") == "online"
    assert refusal(lineups.invite_partner, tournament, user=luis, username="luis") == "name_taken"


def test_blocks_are_respected(people):
    ana, luis, eva, _ = people
    tournament = make_tournament(entrants=0, options=PAIRS)
    enter(tournament, ana)
    lineups.invite_partner(tournament_id=tournament.pk, user=ana, username="luis")
    block(blocker=luis, blocked=ana)
    assert not notices_for(luis)
    assert (
        refusal(lineups.accept, tournament, user=luis, invitation_id=Invitation.objects.get().pk) == "blocked"
    )
    assert refusal(lineups.invite_partner, tournament, user=ana, username="luis") == "blocked"
    block(blocker=tournament.organiser, blocked=eva)
    assert refusal(registration.enter, tournament, user=eva) == "blocked"


def test_check_in_opens_before_the_start(people):
    ana = people[0]
    later = timezone.now() + timedelta(minutes=20)
    tournament = make_tournament(entrants=0, online=True, check_in_minutes=10, starts_at=later)
    assert not enter(tournament, ana).checked_in
    assert refusal(registration.check_in, tournament, user=ana) == "closed"
    tournament.check_in_minutes = 30
    tournament.save()
    assert len(notices_for(ana)) == 1
    registration.check_in(tournament_id=tournament.pk, user=ana)
    assert not notices_for(ana)
    assert enter(tournament, people[1]).checked_in


def test_a_late_entrant_plays_from_the_next_round_until_the_last(people):
    tournament = make_tournament(entrants=5, started=True, late_entry=True, format_options={"rounds": 2})
    late = enter(tournament, people[0])
    assert (late.seed, late.first_round) == (6, 2)
    play_round(tournament)
    assert late.places.get().round.number == 2
    assert refusal(registration.enter, tournament, user=people[1]) == "closed"
    registration.withdraw(tournament_id=tournament.pk, user=people[0])
    assert the_list(tournament)["ana"] == "withdrawn"


@pytest.mark.parametrize(("system", "played", "first_round"), [("knockout", 0, 1), ("lives", 1, 3)])
def test_people_enter_other_formats_late_where_that_breaks_up_no_table(people, system, played, first_round):
    tournament = make_tournament(system, 5, started=True, rounds_played=played, late_entry=True)
    assert enter(tournament, people[0]).first_round == first_round


@pytest.mark.parametrize(
    ("terms", "code"),
    [({"late_entry": False}, "closed"), ({"format": "knockout"}, "closed"), ({"capacity": 4}, "full")],
)
def test_late_entry_is_refused(people, terms, code):
    tournament = make_tournament(started=True, **{"late_entry": True} | terms)
    assert refusal(registration.enter, tournament, user=people[0]) == code
    assert tournament.entrants.count() == 4


@pytest.mark.parametrize(
    ("names", "code"),
    [(["Eva", "JOSE"], "name_taken"), (["a", "b", "c"], "full"), (["Eva", "x" * 61], "too_long")],
)
def test_names_are_added_all_or_none(db, names, code):
    tournament = make_tournament(entrants=["José"], capacity=3)
    rows = [TypedRow(name, [name], "") for name in names]
    assert refusal(registration.add_entrants, tournament, by=tournament.organiser, rows=rows) == code
    assert list(the_list(tournament)) == ["José"]


def test_a_seed_that_is_taken_is_swapped(db):
    tournament = make_tournament(entrants=["a", "b", "c"])
    last = tournament.entrants.last()
    roster.set_seed(tournament_id=tournament.pk, by=tournament.organiser, entrant_id=last.pk, seed=1)
    assert [entrant.seed for entrant in tournament.entrants.all()] == [3, 2, 1]


def test_a_substitute_takes_over_once_they_accept_and_deletion_forgets_the_name(people):
    ana, luis = people[:2]
    tournament = make_tournament(entrants=[ana, "Pepe"], started=True)
    member = tournament.members.get(user=ana)
    lineups.invite_substitute(
        tournament_id=tournament.pk, by=tournament.organiser, member_id=member.pk, username="luis"
    )
    assert "ana" in the_list(tournament)
    accept(tournament, luis)
    assert registration.entrant_of(tournament, luis).places.count() == 1
    assert "ana" in log.wording(tournament.log.first())
    delete_account(ana)
    assert "ana" not in log.wording(tournament.log.first())


def test_deleting_an_account_gives_up_what_was_still_to_come(people):
    ana, luis = people[:2]
    full = make_tournament(entrants=[ana, "Pepe"], capacity=2)
    enter(full, luis)
    running = make_tournament(entrants=[ana, "a", "b", "c"], started=True)
    own = make_tournament(organiser=ana)
    make_tournament(organiser=ana, status="draft")
    assert [row["entrant"] for row in receivers.entries(ana)] == ["ana", "ana"]
    assert len(receivers.organised(ana)) == 2
    delete_account(ana)
    assert the_list(full) == {"Pepe": "entered", "luis": "entered"}
    assert running.entrants.first().status == "withdrawn"
    assert fresh(own).status == "cancelled"
    assert ana.tournaments.count() == 1


def test_a_bot_stands_in_only_where_nothing_is_rated(people):
    tournament = make_tournament(entrants=people[:2], online=True, rated=True)
    who = {"by": tournament.organiser, "member_id": tournament.members.first().pk, "level": "casual"}
    assert refusal(lineups.substitute_bot, tournament, **who) == "bad_bots"
    tournament.rated = False
    tournament.save()
    lineups.substitute_bot(tournament_id=tournament.pk, **who)
    assert list(the_list(tournament)) == ["Bot 1", "luis"]


def test_the_organiser_lets_in_someone_who_missed_check_in(db):
    tournament = make_tournament(entrants=5, check_in_minutes=10, late_entry=True)
    tournament.entrants.exclude(seed=1).update(checked_in=True)
    start.start(tournament_id=tournament.pk)
    late = tournament.entrants.get(first_round=None)
    roster.let_in(tournament_id=tournament.pk, by=tournament.organiser, entrant_id=late.pk)
    late.refresh_from_db()
    assert (late.status, late.seed, late.first_round) == ("entered", 5, 1)
