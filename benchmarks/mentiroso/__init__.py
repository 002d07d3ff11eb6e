"""Trains Mentiroso's networks, looks for ways to beat them, and measures them."""
