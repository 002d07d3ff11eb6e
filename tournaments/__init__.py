"""Tournaments, which stand on top of matches."""
