"""The whole database as a value, which can be compared and put back."""

from django.apps import apps
from django.db import connection, transaction


def _rows(cursor, table):
    cursor.execute(f'SELECT * FROM "{table}"')
    columns = [each[0] for each in cursor.description]
    return [dict(zip(columns, row, strict=True)) for row in sorted(cursor.fetchall(), key=lambda row: row[0])]


def dump():
    """Every row of every model's table."""
    tables = [model._meta.db_table for model in apps.get_models(include_auto_created=True)]
    with connection.cursor() as cursor:
        return {table: _rows(cursor, table) for table in tables}


def differences(one, other, ignoring=()):
    """The tables that differ in their number of rows, and as `table.column` the columns that differ."""
    found = set()
    for table, rows in one.items():
        if len(rows) != len(other[table]):
            found.add(table)
        elif rows != other[table]:
            pairs = zip(rows, other[table], strict=True)
            found |= {f"{table}.{key}" for row, same in pairs for key in row if row[key] != same[key]}
    return found - set(ignoring)


def restore(wanted, *, present):
    """Turn a database whose dump is `present` into `wanted`."""
    if present == wanted:
        return
    with transaction.atomic(), connection.cursor() as cursor:
        for table, rows in wanted.items():
            if rows != present[table]:
                cursor.execute(f'DELETE FROM "{table}"')
                for row in rows:
                    columns, marks = '", "'.join(row), ", ".join(["%s"] * len(row))
                    cursor.execute(f'INSERT INTO "{table}" ("{columns}") VALUES ({marks})', [*row.values()])


def rewind_ids(present):
    """Have each table's next id follow its highest, whatever was rolled back or deleted."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence")
            return
        cursor.execute("SELECT sequencename FROM pg_sequences WHERE sequencename NOT LIKE 'django_migr%'")
        names = [name for (name,) in cursor.fetchall()]
        tables = [present[name.removesuffix("_id_seq")] for name in names]
        cursor.execute(
            "SELECT setval(name, id, false) FROM unnest(%s::text[], %s::bigint[]) AS next(name, id)",
            [names, [1 + max((row["id"] for row in rows), default=0) for rows in tables]],
        )
