from games.matches.models.locks import lock_ladders, lock_matches, matches_to_resign

__all__ = ["lock_ladders", "lock_matches", "matches_to_resign"]
