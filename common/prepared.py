"""For a query that every visit to a page makes. The ORM takes ten times as long to write one as to run it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db import connection
from django.db.models import QuerySet, Value


class _Argument(Value):
    """Keeps the place of an argument among a query's parameters."""

    def __init__(self, place: int, example: object) -> None:
        super().__init__(example)
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def prepared(build: Callable[..., QuerySet[Any, Any]]) -> Callable[..., list[tuple[Any, ...]]]:
    """For a function that gives a `values_list`. Its SQL is written once, and each call gives the rows.

    So the function may only pass its arguments on to lookups, or ask whether they are None.
    """
    written: dict[tuple[bool, ...], tuple[Any, str, Any, Any]] = {}

    @wraps(build)
    def rows(*values: object) -> list[tuple[Any, ...]]:
        shape = tuple(value is None for value in values)
        if shape not in written:
            arguments = [None if value is None else _Argument(at, value) for at, value in enumerate(values)]
            compiler = build(*arguments).query.get_compiler(connection.alias)
            sql, parameters = compiler.as_sql()
            converters = compiler.get_converters([column for column, *_ in compiler.select])
            written[shape] = compiler, sql, parameters, converters
        compiler, sql, parameters, converters = written[shape]
        filled = [
            each.output_field.get_db_prep_value(values[each.place], connection)
            if isinstance(each, _Argument)
            else each
            for each in parameters
        ]
        with connection.cursor() as cursor:
            cursor.execute(sql, filled)
            return list(map(tuple, compiler.apply_converters(cursor.fetchall(), converters)))

    return rows
