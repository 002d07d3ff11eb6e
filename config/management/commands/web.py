from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from config.monitoring import metrics
from config.runtime import stopping, web
from config.runtime.requirements import need_services


class Command(BaseCommand):
    help = "Serve pages and sockets. Run as many of these as you need, beside a worker and beat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        web.add_address_arguments(parser)
        metrics.add_argument(parser)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        need_services()
        listener = web.listen(host, port)
        metrics.serve(options["metrics"], metrics.SiteMetrics())
        web.run(listener, on_ready=lambda: print(f"Tapete is at {web.address(listener)}", flush=True))
        stopping.leave()
