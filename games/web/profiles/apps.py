from django.apps import AppConfig


class ProfilesConfig(AppConfig):
    name = "games.web.profiles"
    periodic_tasks = {"games.web.profiles.tasks.count_matches": 2}

    def ready(self) -> None:
        from games.web.profiles import receivers  # noqa: F401 (it listens for signals)
