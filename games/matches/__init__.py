"""Matches as the database keeps them, and everything that changes one."""
