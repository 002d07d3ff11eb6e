"""Puzzles on the site: keeping a stock of them, choosing one that fits, and rating the answers."""
