from django.apps import AppConfig


class ReplayConfig(AppConfig):
    name = "games.web.replay"
    periodic_tasks = {"games.web.replay.tasks.resume_reviews": 3, "games.web.replay.tasks.review_unasked": 20}
