"""Commands that try out an entrant list or a format."""
