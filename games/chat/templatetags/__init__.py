"""The chat's panel, for the table's page."""
