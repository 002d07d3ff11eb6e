from django.apps import AppConfig


class ProfilesConfig(AppConfig):
    name = "games.web.profiles"
    periodic_tasks = {"games.web.profiles.tasks.count_matches": 2}
