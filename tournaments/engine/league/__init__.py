"""A league over weeks: its calendar, and what the sides of each table do."""
