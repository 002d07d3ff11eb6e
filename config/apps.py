from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        from config.celery import app

        # Every thread then queues its tasks through this app.
        app.set_default()
