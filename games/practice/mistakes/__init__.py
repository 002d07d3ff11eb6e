"""Learning from a review: second tries at its mistakes, and what they add up to on a profile."""
