"""Choosing a display name, and staff's changes to a player's names."""
