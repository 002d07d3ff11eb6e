from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from config.celery import QUEUES
from config.server import stopping
from config.server.monitoring import metrics
from config.server.requirements import need_services
from config.server.workers import worker


class Command(BaseCommand):
    help = "Run a Celery worker, which plays the bots' turns and enforces the clocks."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--queues", nargs="+", choices=QUEUES, default=list(QUEUES), help="default: all of them"
        )
        metrics.add_argument(parser)

    def handle(self, *args: Any, queues: list[str], **options: Any) -> None:
        need_services()
        metrics.serve(options["metrics"], metrics.WorkerMetrics())
        worker.run(queues)
        stopping.leave()
