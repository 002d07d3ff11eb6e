"""Each game's own board."""
