"""The pages on which organisers run a tournament."""
