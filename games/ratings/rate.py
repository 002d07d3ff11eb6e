from games.ratings.update_ratings import Player, Side, rate

__all__ = ["Player", "Side", "rate"]
