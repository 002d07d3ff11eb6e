"""Tells which models a piece of work really changed."""

import re
from contextlib import contextmanager

from django.apps import apps
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection

WRITTEN = re.compile(r'\b(?:INTO|UPDATE|DELETE FROM) "?(\w+)')


def contents(model):
    """All of its rows, but for what only records that someone came by."""
    if model.__name__ == "Session":
        stored = model.objects.values_list("pk", "session_data")
        return {
            key: user for key, data in stored if (user := SessionStore().decode(data).get("_auth_user_id"))
        }
    columns = [field.attname for field in model._meta.concrete_fields if field.name != "last_login"]
    return list(model._base_manager.order_by("pk").values_list(*columns))


@contextmanager
def watching():
    """Gives a set, which afterwards names the models whose rows differ. Only those written to are read."""
    models = {model._meta.db_table: model for model in apps.get_models(include_auto_created=True)}
    before, changed = {}, set()

    def note(execute, sql, *arguments):
        for table in WRITTEN.findall(sql):
            if table in models and models[table] not in before:
                before[models[table]] = contents(models[table])
        return execute(sql, *arguments)

    with connection.execute_wrapper(note):
        yield changed
    changed |= {model.__name__ for model, rows in before.items() if contents(model) != rows}
