from games.bots.review import FORMAT, judge_piece, write_review

__all__ = ["FORMAT", "judge_piece", "write_review"]
