"""The live page, whatever the game."""
