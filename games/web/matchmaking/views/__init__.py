"""The pages on which one waits: for a table, or for an answer."""
