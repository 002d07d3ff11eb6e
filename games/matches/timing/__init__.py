"""Deadlines, the sweep that acts on them, downtime, and who is present."""
