from celery import shared_task

from games.web.replay import reviewing, unasked


@shared_task
def review_piece(match_id: str, start: int) -> None:
    reviewing.review_piece(match_id, start)


@shared_task
def resume_reviews() -> None:
    reviewing.resume_lost()


@shared_task
def review_unasked() -> None:
    unasked.review_while_idle(seconds=15)
