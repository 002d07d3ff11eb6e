"""The card games: their rules, and everything that it takes to play them on the site."""
