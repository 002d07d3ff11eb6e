"""Runs a stored tournament: its start, rounds, results, corrections and online tables."""
