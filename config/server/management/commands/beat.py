from typing import Any

from django.core.management.base import BaseCommand

from config.celery import app
from config.server.requirements import need_services


class Command(BaseCommand):
    help = "Run Celery beat, which queues the sweep twice a second, and the other periodic tasks."

    def handle(self, *args: Any, **options: Any) -> None:
        need_services()
        app.Beat(quiet=True, redirect_stdouts=False).run()
