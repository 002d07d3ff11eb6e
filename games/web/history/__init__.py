"""The matches that people have played."""
