"""A season's table of 50 events and 500 people: with 60 in each event, and with all 500 in every one.

Run `scripts/in-venv dev python -m benchmarks.season`, under `scripts/with-services` for PostgreSQL.
"""

import os
import random
import sys
import tempfile
from datetime import timedelta
from statistics import median

import django
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from benchmarks.pages import measure, throwaway_database

EVENTS, PEOPLE = 50, 500
FIELDS = (60, PEOPLE)
REQUESTS = 15
MAX_MILLISECONDS = 200


def fill(field: int) -> str:
    """A fifth have accounts, and a tenth a second spelling that is merged. Gives the season's address."""
    from accounts.models import User
    from tournaments.models import Entrant, Member, Place, Round, Season, Tournament

    rng = random.Random(0)
    users = [User.objects.create(username=f"socio{number}") for number in range(PEOPLE // 5)]
    season = Season.objects.create(name="Invierno", organiser=users[0], best_of=30)
    twice = range(PEOPLE - PEOPLE // 10, PEOPLE)
    for person in twice:
        season.links.create(key=f"pepe {person}", other=f"jose perez {person}", same=True)
    for week in range(EVENTS):
        event = Tournament.objects.create(
            name=f"Noche {week}",
            season=season,
            organiser=users[0],
            status=Tournament.Status.FINISHED,
            game="escoba",
            options={},
            format="swiss",
            starts_at=timezone.now() - timedelta(weeks=week),
        )
        people = rng.sample([(week * field + step) % PEOPLE for step in range(field)], field)
        entrants = Entrant.objects.bulk_create(
            Entrant(tournament=event, first_round=1, final_place=place + 1) for place in range(field)
        )
        members = [Member(tournament=event, entrant=entrant) for entrant in entrants]
        for person, member in zip(people, members, strict=True):
            if person < len(users):
                member.user = users[person]
            else:
                member.name = f"Pepe {person}" if person in twice and week % 2 else f"José Pérez {person}"
        Member.objects.bulk_create(members)
        # One round, since the table reads no further than an entrant's first match.
        round_ = Round.objects.create(tournament=event, number=1)
        Place.objects.bulk_create(Place(round=round_, entrant=entrant, place=1) for entrant in entrants)
    return season.get_absolute_url()


def time_page(field: int) -> float:
    with throwaway_database(field):
        client, path = Client(SERVER_NAME="localhost"), fill(field)
        with CaptureQueriesContext(connection) as queries:
            rows = client.get(path).content.count(b'class="grid-place"')
        count = len(queries)
        if rows != PEOPLE:
            sys.exit(f"The table has {rows} rows.")
        elapsed, cpu = map(median, zip(*(measure(client, path) for _ in range(REQUESTS)), strict=True))
    print(
        f"{connection.vendor}, {field:3} an event: {count} queries, median {elapsed:.0f} ms (CPU {cpu:.0f})"
    )
    return float(elapsed)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="tapete-") as folder:
        os.environ |= {"TAPETE_DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "config.settings"}
        django.setup()
        if max(map(time_page, FIELDS)) > MAX_MILLISECONDS:
            sys.exit(f"The page took more than {MAX_MILLISECONDS} ms.")
