from celery import shared_task

from games.practice.puzzles import stock


@shared_task
def find_puzzles() -> None:
    stock.top_up()
