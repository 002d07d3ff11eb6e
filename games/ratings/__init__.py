"""Ratings, and the results that they follow from. They change in update_ratings.py. Knows no matches."""
