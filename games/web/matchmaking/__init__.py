"""The ranked queue, and challenges by name."""
