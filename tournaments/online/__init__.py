"""Rounds that are played on the site: their tables become matches, and the matches results."""
