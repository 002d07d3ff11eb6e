from django.apps import AppConfig


class HistoryConfig(AppConfig):
    name = "games.web.history"

    def ready(self) -> None:
        from games.web.history import receivers  # noqa: F401 (it listens for a signal)
