from django.apps import AppConfig


class ProfilesConfig(AppConfig):
    name = "games.profiles"
    periodic_tasks = {"games.profiles.tasks.count_matches": 2}

    def ready(self) -> None:
        from games.profiles import receivers  # noqa: F401 (it listens for signals)
