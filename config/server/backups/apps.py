from django.apps import AppConfig


class BackupsConfig(AppConfig):
    name = "config.server.backups"
    periodic_tasks = {"config.server.backups.tasks.back_up_if_due": 3 * 60}
