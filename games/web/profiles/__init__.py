"""Leaderboards, and each player's page."""
