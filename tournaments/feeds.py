"""Brings in the parts of the tournaments' pages that keep themselves up to date."""

from tournaments.desk import feeds as desk
from tournaments.entry import feeds as entry
from tournaments.leagues import feeds as leagues
from tournaments.public import feeds as public
from tournaments.public import personal

__all__ = ["desk", "entry", "leagues", "personal", "public"]
