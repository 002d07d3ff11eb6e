"""From results to points, tiebreaks and places."""
