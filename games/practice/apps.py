from django.apps import AppConfig


class PracticeConfig(AppConfig):
    name = "games.practice"
    periodic_tasks = {"games.practice.tasks.find_puzzles": 5}

    def ready(self) -> None:
        from games.practice.puzzles import receivers  # noqa: F401
