"""The ratings' commands."""
