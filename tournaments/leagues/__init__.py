"""A league over weeks as its entrants see it, by their account or their personal link."""
