"""The tournaments' commands."""
