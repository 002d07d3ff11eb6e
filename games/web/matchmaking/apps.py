from django.apps import AppConfig


class MatchmakingConfig(AppConfig):
    name = "games.web.matchmaking"
    periodic_tasks = {
        "games.web.matchmaking.tasks.seat_everyone": 1,
        "games.web.matchmaking.tasks.forget_the_past": 60,
    }

    def ready(self) -> None:
        from games.web.matchmaking import notices, receivers  # noqa: F401 (they join registries)
