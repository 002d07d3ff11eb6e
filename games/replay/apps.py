from django.apps import AppConfig


class ReplayConfig(AppConfig):
    name = "games.replay"
    periodic_tasks = {"games.replay.tasks.resume_reviews": 3}
