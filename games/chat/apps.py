from django.apps import AppConfig


class ChatConfig(AppConfig):
    name = "games.chat"
    periodic_tasks = {"games.chat.tasks.forget_old_lines": 600}
