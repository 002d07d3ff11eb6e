"""What everyone sees of a tournament."""
