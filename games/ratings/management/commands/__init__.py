"""The command that rebuilds the ratings."""
