from django.apps import AppConfig


class MatchmakingConfig(AppConfig):
    name = "games.web.matchmaking"
    periodic_tasks = {
        "games.web.matchmaking.tasks.seat_everyone": 1,
        "games.web.matchmaking.tasks.forget_the_past": 60,
    }
