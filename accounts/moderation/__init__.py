"""Blocks, reports and suspension."""
