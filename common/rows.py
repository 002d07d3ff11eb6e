"""Stores fields of rows that exist, for a fraction of what `save` and `bulk_update` cost in a write lock."""

from collections.abc import Sequence

from django.db import DEFAULT_DB_ALIAS, connections, models


def update(rows: Sequence[models.Model], *names: str) -> None:
    """The fields named, or else all, of instances of one model. Plain values only, and no signal is sent."""
    if not rows:
        return
    meta, connection = rows[0]._meta, connections[DEFAULT_DB_ALIAS]
    key = meta.pk
    fields = [field for field in meta.concrete_fields if (field.name in names if names else field is not key)]
    assert not names or len(fields) == len(names), names
    assignments = ", ".join(f'"{field.column}" = %s' for field in fields)
    values = [
        [field.get_db_prep_save(getattr(row, field.attname), connection) for field in (*fields, key)]
        for row in rows
    ]
    with connection.cursor() as cursor:
        cursor.executemany(f'UPDATE "{meta.db_table}" SET {assignments} WHERE "{key.column}" = %s', values)
