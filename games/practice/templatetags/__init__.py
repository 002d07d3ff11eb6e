"""Tags by which other pages link to practice."""
