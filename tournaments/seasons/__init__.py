"""A season's pages, for everyone and for its organisers."""
