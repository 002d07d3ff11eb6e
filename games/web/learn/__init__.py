"""Illustrated pages that teach each game."""
