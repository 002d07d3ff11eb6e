"""A tournament in person, and what its players and other organisers do behind a page's back."""

from django.test import Client
from django.urls import reverse

from tests.tournaments.building import by_seed, make_tournament, open_tables
from tests.tournaments.desk.pages import logged_in
from tournaments.engine import results

NO_RESULT = [(None, None, False)] * 2
NOT_DONE = "Not done, because something has just changed."


def running(*args, **fields):
    tournament = make_tournament(*args, started=True, **fields)
    return tournament, logged_in(tournament.organiser), open_tables(tournament)[0]


def report(table, verdict, **scores):
    url = reverse("tournaments:report", args=[table.key])
    return Client().post(url, {"verdict": verdict, **scores}, follow=True)


def decide(table):
    results.enter(table_id=table.pk, by=table.round.tournament.organiser, outcome=by_seed(table))


def winner(table):
    return table.places.get(place=1).side
