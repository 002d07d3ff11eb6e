"""Blocks, reports, and what staff do about them."""
