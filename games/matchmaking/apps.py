from django.apps import AppConfig


class MatchmakingConfig(AppConfig):
    name = "games.matchmaking"
    periodic_tasks = {
        "games.matchmaking.tasks.seat_everyone": 1,
        "games.matchmaking.tasks.forget_the_past": 60,
    }

    def ready(self) -> None:
        from games.matchmaking import calls, lapses, personal_data  # noqa: F401 (they join registries)
