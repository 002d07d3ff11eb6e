from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand
from django.db import connection

from common.links import site_link
from config.server import stopping
from config.server.first_run import link
from config.server.monitoring import metrics
from config.server.requirements import need_services
from config.server.web import server


class Command(BaseCommand):
    help = "Serve pages and sockets. Run as many of these as you need, beside a worker and beat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        server.add_address_arguments(parser)
        metrics.add_argument(parser)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        need_services()
        listener = server.listen(host, port)
        metrics.serve(options["metrics"], metrics.SiteMetrics())
        greeting = "\n".join([f"Tapete is at {site_link('')}", *link.lines_for_the_console()])
        connection.close()
        server.run(listener, on_ready=lambda: print(greeting, flush=True))
        stopping.leave()
