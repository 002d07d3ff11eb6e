from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "games.ratings"
    periodic_tasks = {"games.ratings.tasks.rebuild_ladders_behind": 30}
