from celery import shared_task

from games.matches.play import presence, site_turns, timeouts


@shared_task
def sweep() -> None:
    timeouts.sweep()


@shared_task
def forget_lost_visits() -> None:
    presence.forget_lost_visits()


@shared_task
def play_site_turn(match_id: str, version: int) -> None:
    site_turns.turns.take(match_id, version)
