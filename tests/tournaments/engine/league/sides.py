"""The two sides of a league's first table, and time passing for them."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from accounts.notifications.wording import listing
from tests.tables import let_time_pass
from tests.tournaments.building import fresh, league, open_tables
from tournaments.desk.undo.undoing import undo
from tournaments.engine.advance import advance
from tournaments.engine.league.state import state_of
from tournaments.engine.results import Outcome
from tournaments.models import Arrangement, Round, Table

HOME_WIN, AWAY_WIN = Outcome((1, 2), (21, 15)), Outcome((2, 1), (15, 21))


class Side(dict):
    """The arguments with which it acts."""

    def __init__(self, table, entrant):
        self.id, self.users = entrant.pk, [each.user for each in entrant.members.all()]
        self.user = self.users[0]
        super().__init__(table_id=table.pk, entrant_id=entrant.pk, by=self.user)


class Meeting:
    def __init__(self, entrants=4, *, index=0, **terms):
        self.league = league(entrants, **terms)
        self.table = open_tables(self.league)[index]
        self.home, self.away = (Side(self.table, place.entrant) for place in self.table.places.all())
        self.desk = {"table_id": self.table.pk, "by": self.league.organiser}

    @property
    def state(self):
        return state_of(fresh(self.league), self.table.pk)

    @property
    def result(self):
        return [(each.place, each.score) for each in self.table.places.all() if each.place]

    def look(self):
        """As the worker would. Gives the time until the next look."""
        due_at = advance(self.league.pk)
        return due_at and due_at - timezone.now()

    def wait(self, *, site_up=True, **time):
        delta = timedelta(**time)
        for rows, fields in [
            (Round, ["starts_at", "ends_at"]),
            (Table, ["postponed_to", "agreed_at"]),
            (Arrangement, ["proposed_time", "offered_until", "stands_at"]),
            (Arrangement, ["reminded_of_deadline", "reminded_of_time"]),
        ]:
            rows.objects.update(**{name: F(name) - delta for name in fields})
        let_time_pass(delta.total_seconds(), site_up=site_up)
        return self.look()

    def undo_last(self, **arguments):
        last = self.league.log.filter(journal__isnull=False, undone=False).latest("pk")
        undo(tournament_id=self.league.pk, by=self.league.organiser, entry_id=last.pk, **arguments)


def told(user, *kinds):
    """The words of their notifications: those of these kinds, or else all but the calendar's."""
    found = listing(user.pk)
    return [
        each["text"] for each in found if (each["kind"] in kinds if kinds else each["kind"] != "league_dates")
    ]


def in_hours(hours):
    return (timezone.now() + timedelta(hours=hours)).replace(microsecond=0)
