from django.apps import AppConfig


class HistoryConfig(AppConfig):
    name = "games.history"

    def ready(self) -> None:
        from games.history import filing  # noqa: F401 (it listens for a signal)
