from django.apps import AppConfig


class ChatConfig(AppConfig):
    name = "games.chat"
    periodic_tasks = {"games.chat.tasks.forget_old_lines": 600}

    def ready(self) -> None:
        from games.chat import receivers  # noqa: F401 (it registers itself)
