"""The web process: Daphne, and what keeps it quick and bounded."""
