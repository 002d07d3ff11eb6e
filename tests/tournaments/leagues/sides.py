"""An entrant at their phone, by their personal link or their account."""

import html
import re

from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags

from tournaments.leagues import links
from tournaments.models import PersonalLink, Table


def words(response):
    return " ".join(html.unescape(strip_tags(response.text.partition("<main")[2])).split())


def first_table(league):
    return Table.objects.filter(round__tournament=league).order_by("round__number", "number")[0]


def link_of(entrant):
    links.make(tournament_id=entrant.tournament_id, by=entrant.tournament.organiser, entrant_id=entrant.pk)
    return PersonalLink.objects.get(entrant=entrant)


class Side:
    def __init__(self, table, index, *, by_account=False):
        self.client, self.entrant = Client(), table.places.all()[index].entrant
        if by_account:
            self.client.force_login(self.entrant.members.first().user)
            self.home = reverse("tournaments:own_fixtures", args=[self.entrant.tournament_id])
        else:
            self.link = link_of(self.entrant)
            self.home = self.link.get_absolute_url()
        self.match = f"{self.home}{table.pk}/"

    def reads(self, path=None):
        return words(self.client.get(path or self.match, follow=True))

    def sends(self, below="", **data):
        return words(self.client.post(self.match + below, data, follow=True))

    def form_with(self, act):
        """What the button for this act sends, as the match's page now has it."""
        forms = re.findall(r"<form.*?</form>", self.client.get(self.match).text, re.DOTALL)
        [form] = (each for each in forms if f'name="act" value="{act}"' in each)
        hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form)
        return {name: html.unescape(value) for name, value in hidden} | {"act": act}

    def taps(self, act):
        return self.sends(**self.form_with(act))


def both_sides(table, **how):
    return Side(table, 0, **how), Side(table, 1, **how)
