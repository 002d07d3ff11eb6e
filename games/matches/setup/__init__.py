"""From an empty table to the deal: opening, seating and rematches."""
