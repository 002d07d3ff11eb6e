"""Using the desk through Django's client."""

from django.test import Client
from django.urls import reverse


def at(tournament, name, *args):
    return reverse(f"tournaments:{name}", args=[tournament.pk, *args])


def logged_in(user):
    client = Client()
    client.force_login(user)
    return client


def give(client, table, *, seen=None, **answers):
    """Send a table's form, as it was `seen` or else as it is now."""
    url = at(table.round.tournament, "desk_table", table.pk)
    return client.post(url, {"seen": seen or client.get(url).context["seen"], **answers}, follow=True)


def stored(table):
    return list(table.places.values_list("place", "score", "absent"))
