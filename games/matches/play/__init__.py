"""A match in play, from the deal to the finish. moves.py has the path that every move takes."""
