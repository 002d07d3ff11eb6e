"""Who is who across a season's events, and the table that they make."""
