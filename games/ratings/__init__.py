"""Ratings, and the stored results that they follow from. Knows nothing of matches."""
