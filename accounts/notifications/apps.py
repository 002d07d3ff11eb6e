from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class NotificationsConfig(AppConfig):
    name = "accounts.notifications"
    periodic_tasks = {"accounts.notifications.tasks.forget_old_notifications": 15 * 60}

    def ready(self) -> None:
        autodiscover_modules("notifications")
