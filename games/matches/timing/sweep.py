from games.matches.play.timeouts import sweep

__all__ = ["sweep"]
