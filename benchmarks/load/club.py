"""A site with something to look at: tables under way, and a Swiss of 128 after three rounds."""

from dataclasses import dataclass

from django.urls import reverse

from benchmarks.load import stock

ENTRANTS = 128
TABLES = 20


@dataclass(frozen=True)
class Club:
    #: The addresses of its three busiest pages, by name.
    pages: dict[str, str]
    #: Each member's. The first have entered the tournament, and the very first has a seat at that table.
    cookies: list[dict[str, str]]


def stock_club(members: int) -> Club:
    stock.store(tables := stock.deal("escoba", [21] * TABLES))
    match = tables[0].match
    users = [match.host, *stock.new_users(max(members, ENTRANTS) - 1)]
    swiss = stock.played_swiss(users[:ENTRANTS], rounds=3)
    pages = {
        "the lobby": reverse("lobby:home"),
        "a table's page": match.get_absolute_url(),
        f"standings of {ENTRANTS}": reverse("tournaments:standings", args=[swiss.pk]),
    }
    return Club(pages, stock.log_in(users[:members]))
