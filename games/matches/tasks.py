from celery import shared_task

from games.matches.play import moves, presence, timeouts


@shared_task
def sweep() -> None:
    timeouts.sweep()


@shared_task
def forget_lost_visits() -> None:
    presence.forget_lost_visits()


@shared_task
def play_site_turn(match_id: str, version: int) -> None:
    moves.play_site_turn(match_id=match_id, version=version)
