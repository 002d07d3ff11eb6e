from games.bots.review import PlayedMatch

__all__ = ["PlayedMatch"]
