"""Users and their API tokens. Knows nothing of games."""
