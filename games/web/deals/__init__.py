"""Deals that several people play apart, against bots, and then compare."""
