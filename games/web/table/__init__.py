"""The page and the socket of a live table."""
