"""Backing a site up, and restoring it, with one kind of file on SQLite and PostgreSQL."""
