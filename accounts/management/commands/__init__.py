"""Commands for a host: passwords and tokens."""
