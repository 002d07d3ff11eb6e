"""The path of a move, from deciding it to storing it, and the end of a match."""
