"""Reading entrants from a pasted list or a file."""
