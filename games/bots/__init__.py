"""Bots: pure functions of one seat's view and log. A game's folder has its levels, ratings and coach."""
