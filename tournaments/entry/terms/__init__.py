"""The form in which an organiser chooses a tournament's terms."""
