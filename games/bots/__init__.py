"""Bots: pure functions of one seat's view and log."""
