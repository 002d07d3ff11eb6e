"""Escoba: capture cards that make 15."""
