"""Talk at a table. It is given a room's key and plain facts, and knows nothing of matches."""
