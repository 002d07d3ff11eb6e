"""Mentiroso: be rid of your cards, truthfully or not."""
