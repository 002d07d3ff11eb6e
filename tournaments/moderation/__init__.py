"""Reporting what organisers write, and what staff can do about it."""

from tournaments.moderation import subjects as subjects  # which register themselves
