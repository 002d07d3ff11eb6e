"""Taking back an act, for as long as nothing that came later depends on it."""
