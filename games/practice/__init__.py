"""Play with no match row: lessons, puzzles, and second tries at a mistake."""
