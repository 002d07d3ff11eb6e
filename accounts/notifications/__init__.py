"""Telling users of what happened while they were away. The inbox is the truth, and `delivery/` echoes it."""
