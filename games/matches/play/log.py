from games.matches.output.log import of_hand

__all__ = ["of_hand"]
