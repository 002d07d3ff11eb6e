"""A match's deadlines, and what moves them: downtime, and steps of the system clock."""
