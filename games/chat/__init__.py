"""What people say at a table. Knows nothing of matches: a room is just a key."""
