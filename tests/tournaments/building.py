"""Builds and plays tournaments through the site's own functions, with no worker."""

import uuid

from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.rules.catalog import GAMES
from tournaments.engine import results, rounds, start
from tournaments.models import Entrant, Member, Table, Tournament


def make_tournament(system="swiss", entrants=4, *, online=False, rounds_played=0, started=None, **fields):
    """An open tournament, seeded in the order of `entrants`.

    `entrants` is a number (of bots online, else of names), or a list of users, names and tuples of them.
    `started=True` starts it and draws round 1. So does `rounds_played`, which then plays that many rounds
    (the better seed wins) and draws the next, or finishes the tournament if there is none.
    """
    game = fields.pop("game", "escoba")
    defaults = {"name": "Copa del bar", "status": "open", "seeding": "hand", "starts_at": timezone.now()}
    tournament = Tournament.objects.create(
        format=fields.pop("format", system),
        online=online,
        game=game,
        options=GAMES[game].options(fields.pop("options", {})),
        organiser=fields.pop("organiser", None) or User.objects.create(username=f"o{uuid.uuid4().hex[:10]}"),
        **defaults | fields,
    )
    if isinstance(entrants, int):
        letters = ["a", "b"] if tournament.entrant_size == 2 else [""]
        entrants = [tuple(f"Player {n}{letter}" for letter in letters) for n in range(1, entrants + 1)]
    for seed, people in enumerate(entrants, start=1):
        add_entrant(tournament, people, seed=seed)
    if started or rounds_played:
        start.start(tournament_id=tournament.pk)
        rounds.draw_next(tournament_id=tournament.pk)
    for _ in range(rounds_played):
        if not play_round(tournament):
            break
    return fresh(tournament)


def league(entrants=4, *, legs=1, rounds=None, play_off=0, started=True, **fields):
    """A league over weeks whose first matchday starts now. `entrants` is as for `make_tournament`."""
    plan = {"legs": legs, "rounds": rounds, "play_off": play_off} | fields.pop("format_options", {})
    terms = {"name": "Liga de invierno", "over_weeks": True, "format_options": plan} | fields
    made = make_tournament("round-robin", entrants, **terms)
    if started:
        start.start(tournament_id=made.pk, by=made.organiser)
    return fresh(made)


def add_entrant(tournament, people, **fields):
    entrant = Entrant.objects.create(tournament=tournament, **fields)
    for person in people if isinstance(people, tuple | list) else [people]:
        if isinstance(person, User):
            who = {"user": person}
        else:
            who = {"name": person, "bot": "random" if tournament.online else ""}
        Member.objects.create(tournament=tournament, entrant=entrant, **who)
    return entrant


def fresh(tournament):
    return Tournament.objects.get(pk=tournament.pk)


def raise_revision(tournament):
    """After a change that a test made behind the engine's back."""
    Tournament.objects.filter(pk=tournament.pk).update(revision=F("revision") + 1)


def open_tables(tournament):
    tables = Table.objects.filter(round__tournament=tournament, decided_at=None)
    return list(tables.order_by("round__number", "number"))


def by_seed(table):
    """The outcome in which each side finishes in the order of its seed."""
    seeds = [place.entrant.seed for place in table.places.select_related("entrant")]
    places = [sorted(seeds).index(seed) + 1 for seed in seeds]
    return results.Outcome(places, [21 - 3 * (place - 1) for place in places])


def decide_round(tournament):
    for table in open_tables(tournament):
        results.enter(table_id=table.pk, by=tournament.organiser, outcome=by_seed(table))


def play_round(tournament):
    """Decide the open tables and draw the next round, which is None at the end."""
    decide_round(tournament)
    return rounds.draw_next(tournament_id=tournament.pk)
