from django.apps import AppConfig


class PracticeConfig(AppConfig):
    name = "games.web.practice"
    periodic_tasks = {"games.web.practice.tasks.find_puzzles": 5}

    def ready(self) -> None:
        from games.web.practice.puzzles import receivers  # noqa: F401
