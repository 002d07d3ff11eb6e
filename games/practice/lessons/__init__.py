"""The guided first game of each game."""
