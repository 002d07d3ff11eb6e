"""Who is notified of what in a tournament, and when. `tournaments/notifications.py` has the words."""
