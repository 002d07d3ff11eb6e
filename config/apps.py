from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        from config.celery import app

        # Every thread then queues its tasks through this app.
        app.set_default()
        # What is in an app's modules of these names registers itself.
        autodiscover_modules("receivers", "notices", "feeds", "upcoming", "moderation")
