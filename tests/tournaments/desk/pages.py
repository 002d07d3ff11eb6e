"""Using the desk through Django's client."""

import re
from html import unescape

from django.test import Client
from django.urls import reverse


def at(tournament, name, *args):
    return reverse(f"tournaments:{name}", args=[tournament.pk, *args])


def logged_in(user):
    client = Client()
    client.force_login(user)
    return client


def form_on(page, action=None):
    """The hidden fields of the page's first form that posts to `action`, or else to the page itself."""
    main = page.text.partition("<main")[2]
    for opening, inside in re.findall(r'(<form [^>]*method="post"[^>]*>)(.*?)</form>', main, re.DOTALL):
        if f'action="{action}"' in opening if action else "action=" not in opening:
            hidden = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', inside)
            return {name: unescape(value) for name, value in hidden}
    raise AssertionError(f"No form posts to {action or 'the page'}")


def submit(client, page, action=None, **answers):
    """Send a form from a page that was opened earlier."""
    return client.post(action or page.request["PATH_INFO"], form_on(page, action) | answers, follow=True)


def press(client, url, action=None, **answers):
    return submit(client, client.get(url), action, **answers)


def give(client, table, *, seen=None, **answers):
    """Send a table's form, as it was `seen` or else as it is now."""
    url = at(table.round.tournament, "desk_table", table.pk)
    return client.post(url, {"seen": seen or client.get(url).context["seen"], **answers}, follow=True)


def stored(table):
    return list(table.places.values_list("place", "score", "absent"))
