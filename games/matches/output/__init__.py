"""What the rest of the site is told of a match: its state, its record and its description."""
