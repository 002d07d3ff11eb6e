"""Sample players and their matches, so that a new site has something to show."""
