"""Pairing, seating and tiebreaks, as pure functions of an `Event`."""
