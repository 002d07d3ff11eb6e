"""Prometheus metrics, on a port of their own so that no proxy's mistake can publish them.

Each process is scraped by itself. `tapete_site_*` is read from the database and the broker, so every web
process gives the same answer. The rest belongs to the process, and adds up.
"""

from argparse import ArgumentParser, ArgumentTypeError
from collections import Counter
from collections.abc import Iterator, Mapping

from celery.worker import state as worker_state
from django.core.management.base import CommandError
from django.db.models import Count, Min, Q
from django.utils import timezone
from prometheus_client import REGISTRY, Metric, start_http_server
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from accounts.notifications.delivery.models import Delivery
from config.celery import QUEUES, app
from config.server.monitoring.diagnosis import doctor
from config.server.monitoring.probes import Probe
from games.matches.models import Match, Pace
from games.matches.play import site_turns
from games.rules.catalog import GAMES

Address = tuple[str, int]


def add_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--metrics",
        type=_address,
        metavar="[HOST:]PORT",
        help="serve Prometheus metrics there, on 127.0.0.1 unless a host is given (default: nowhere)",
    )


def serve(address: Address | None, *collectors: Collector) -> None:
    if address:
        host, port = address
        for collector in collectors:
            REGISTRY.register(collector)
        try:
            start_http_server(port, host)
        except OSError as error:
            raise CommandError(f"Can't serve metrics on {host}, port {port}: {error}") from None


class SiteMetrics(Collector):
    """What can't be read is left out, never given as zero."""

    def describe(self) -> list[Metric]:
        return []  # or registering would collect them

    def collect(self) -> Iterator[Metric]:
        found = doctor.diagnose()
        up = found.up
        yield _gauge("tapete_site_up", "Whether a part answers, as /healthz sees it", "part", up)
        if not found.down:
            late = {"bots": "bots" in found.behind}
            yield _gauge("tapete_site_behind", "Whether a part works late, as /healthz sees it", "part", late)
        if up.get("database"):
            yield from _match_metrics() or ()
            yield from _outbox_metrics() or ()
        if up["channel layer"] and (depths := _broker_depths()):
            yield _gauge("tapete_site_queue_depth", "Tasks that no worker has fetched", "queue", depths)


class WorkerMetrics(Collector):
    """A worker fetches every task at once, so a backlog builds up here and not in the broker."""

    def collect(self) -> Iterator[Metric]:
        waiting = Counter(
            task.delivery_info["routing_key"]
            for task in worker_state.requests.copy().values()
            if task in worker_state.reserved_requests and task not in worker_state.active_requests
        )
        waiting["thinking"] += site_turns.turns.waiting_to_think
        depths = {queue: waiting[queue] for queue in QUEUES}
        yield _gauge("tapete_worker_queue_depth", "Tasks that are due and wait for a thread", "queue", depths)


@Probe
def _match_metrics() -> list[Metric]:
    # The others may be very many, and their stored deadlines lack the site's downtime.
    live = Match.objects.filter(status__in=Match.UNFINISHED, pace=Pace.LIVE)
    counts = {
        (game, status): n for game, status, n in live.values_list("game", "status").annotate(Count("pk"))
    }
    tables = GaugeMetricFamily(
        "tapete_site_live_tables", "Unfinished live matches", labels=["game", "status"]
    )
    for game in GAMES:
        for status in Match.UNFINISHED:
            tables.add_metric([game, status.value], counts.get((game, status), 0))

    now = timezone.now()
    deadlines = live.aggregate(Min("due_at"), Min("ends_at"))
    earliest = min([now, *filter(None, deadlines.values())])
    lag = (now - earliest).total_seconds()
    return [tables, GaugeMetricFamily("tapete_site_sweep_lag_seconds", "Age of the oldest due deadline", lag)]


@Probe
def _outbox_metrics() -> list[Metric]:
    routes = Delivery.objects.values_list("route")
    due = dict(routes.annotate(n=Count("pk", filter=Q(due_at__lte=timezone.now()))))
    failing = dict(routes.annotate(n=Count("pk", filter=Q(failures__gt=0))))
    return [
        _gauge("tapete_site_outbox_due", "Pushes and mails that wait for their turn", "route", due),
        _gauge("tapete_site_outbox_failing", "Those that failed, and will be tried again", "route", failing),
    ]


@Probe
def _broker_depths() -> dict[str, int]:
    with app.connection_for_read() as broker, broker.channel() as channel:
        return {queue: channel.queue_declare(queue).message_count for queue in QUEUES}


def _gauge(name: str, meaning: str, label: str, values: Mapping[str, float]) -> Metric:
    gauge = GaugeMetricFamily(name, meaning, labels=[label])
    for key, value in values.items():
        gauge.add_metric([key], value)
    return gauge


def _address(text: str) -> Address:
    host, _, port = text.rpartition(":")
    if not (port.isdecimal() and 0 < int(port) < 2**16):
        raise ArgumentTypeError(f"give a port, or a host and port as in 0.0.0.0:9100, not {text!r}")
    return host.strip("[]") or "127.0.0.1", int(port)
