import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand
from django.db import connection

from common.links import site_link
from config.server import stopping
from config.server.first_run import link
from config.server.monitoring import metrics
from config.server.requirements import need_data_folder, need_database, need_redis, need_secret_key
from config.server.web import network, server
from config.server.workers import worker
from games.matches.timing import downtime


class Command(BaseCommand):
    help = "Migrate the database, then run the whole site in this process: web, worker and sweep."

    def add_arguments(self, parser: ArgumentParser) -> None:
        server.add_address_arguments(parser)
        metrics.add_argument(parser)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        with need_data_folder():
            self.serve(host, port, options["metrics"])

    def serve(self, host: str, port: int, metrics_address: metrics.Address | None) -> None:
        listener = server.listen(host, port)
        need_redis()
        need_database()
        need_secret_key()
        call_command("migrate", interactive=False, verbosity=0)
        if not settings.REDIS_URL:
            downtime.credit_outage(certain=True)  # no other process can have kept the site up
        metrics.serve(metrics_address, metrics.SiteMetrics(), metrics.WorkerMetrics())
        greeting = self.greeting(listener)
        connection.close()

        def start() -> None:
            worker.start_background()
            print(greeting, flush=True)

        server.run(listener, on_ready=start)
        print("Stopped.", flush=True)
        stopping.leave()

    def greeting(self, listener: socket.socket) -> str:
        nearby = [] if settings.PUBLIC_URL else network.addresses(listener)
        lines = [f"Tapete is at {' or '.join(nearby) or site_link('')}"]
        if nearby:
            lines.append("Phones on this network can open it.")
        lines.append(f"Its data is in {settings.DATA_DIR}")
        return "\n".join([*lines, *link.lines_for_the_console(), "Ctrl-C stops it."])
