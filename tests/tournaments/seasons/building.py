"""Seasons whose events were played through the engine."""

import uuid
from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from tests.tournaments.building import make_tournament
from tournaments.models import Member, Season
from tournaments.roster import merging
from tournaments.roster.table import table_of

PAIRS = {"seats": 4, "teams": True}


def make_season(*fields, organiser=None, name="Invierno", **terms):
    """With an event for each of `fields`, which lists its entrants in the order that they finish."""
    organiser = organiser or User.objects.create(username=f"o{uuid.uuid4().hex[:10]}")
    season = Season.objects.create(name=name, organiser=organiser, **terms)
    for field in fields:
        add_event(season, field)
    return season


def add_event(season, field, **terms):
    number = season.events.count() + 1
    defaults = {
        "name": f"Noche {number}",
        "starts_at": timezone.now() + timedelta(weeks=number - 20),
        "options": PAIRS if field and isinstance(field[0], tuple) else {},
        "rounds_played": len(field),
    }
    return make_tournament(
        "round-robin", field, season=season, organiser=season.organiser, **defaults | terms
    )


def member(season, name, nth=0):
    return Member.objects.filter(tournament__season=season, name=name)[nth].pk


def merge(season, name, into):
    merging.merge(
        season_id=season.pk, by=season.organiser, member_id=member(season, name), into=member(season, into)
    )


def standings(season):
    return [(row.place, str(row.person), row.points) for row in table_of(season).rows]
