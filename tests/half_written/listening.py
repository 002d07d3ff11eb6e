"""Counts what is given to the channel layer and to the task queue, both of which still get it."""

from collections import Counter
from contextlib import contextmanager
from unittest.mock import patch

from channels.layers import get_channel_layer

from config.celery import app


@contextmanager
def listening():
    """Gives a count of each task with its arguments, and of each group with a revision sent to it."""
    heard, layer = Counter(), get_channel_layer()
    tell, send_task = layer.tell, app.send_task

    def on_message(group, message):
        heard[group, message.get("revision")] += 1
        tell(group, message)

    def on_task(name, args=None, *more, **options):
        heard[name, *(args or ())] += 1
        return send_task(name, args, *more, **options)

    with patch.object(layer, "tell", on_message), patch.object(app, "send_task", on_task):
        yield heard
