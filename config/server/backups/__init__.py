"""Backing up a site on SQLite, and restoring it on SQLite or PostgreSQL. See docs/operating.md."""
