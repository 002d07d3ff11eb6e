"""The Celery app. Each part lists its own `periodic_tasks`, in seconds, on its AppConfig."""

import ssl
import sys

from celery import Celery
from django.apps import apps
from django.conf import settings

#: Each queue's threads in a worker. Bots' turns have threads of their own, in `site_turns`.
QUEUES = {"clocks": 2, "thinking": 3, "reviews": 1, "chores": 3}
#: These never wait, so they need no thread, and no backlog in their queue delays them.
INSTANT_TASKS = {"games.matches.tasks.play_site_turn"}

app = Celery("tapete")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()

# Celery would take Django's zone, and its sums go wrong in the hour that repeats when summer time ends.
app.conf.timezone = "UTC"
# Celery would close the database around every task, and SQLite takes longer to open than most of them take.
app.conf.CELERY_DB_REUSE_MAX = sys.maxsize
if not settings.REDIS_URL:
    app.conf.broker_transport = "config.server.workers.memory_broker:Transport"
if settings.REDIS_URL.startswith("rediss:"):
    app.conf.broker_use_ssl = {"ssl_cert_reqs": ssl.CERT_REQUIRED}  # or it would trust any certificate
app.conf.task_routes = {
    "games.matches.tasks.sweep": {"queue": "clocks"},
    "games.matches.tasks.play_site_turn": {"queue": "thinking"},
    "games.web.replay.tasks.review_piece": {"queue": "reviews"},
    "games.web.replay.tasks.review_unasked": {"queue": "reviews"},
    "games.practice.tasks.find_puzzles": {"queue": "reviews"},
    "tournaments.tasks.advance": {"queue": "thinking"},
}
app.conf.task_default_queue = "chores"
app.conf.task_queues = {queue: {"exchange": queue, "routing_key": queue} for queue in QUEUES}
app.conf.worker_consumer = "config.server.workers.broker:Consumer"
app.conf.beat_scheduler = "config.server.workers.broker:Scheduler"
app.conf.beat_schedule = {
    # A tick that waited for a worker has been overtaken by the next.
    task: {"task": task, "schedule": seconds, "options": {"expires": max(2 * seconds, 2)}}
    for part in apps.get_app_configs()
    for task, seconds in getattr(part, "periodic_tasks", {}).items()
}
