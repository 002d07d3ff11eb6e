"""Where people open, find and join tables."""
