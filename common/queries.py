"""For the queries of every move, socket or page. The ORM takes far longer to write one than to run it."""

from collections.abc import Callable, Collection, Sequence
from functools import cache, cached_property, wraps
from typing import Any, Generic, TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db import DEFAULT_DB_ALIAS, connection, models
from django.db.models import QuerySet, Value
from django.db.models.expressions import RawSQL
from django.http import Http404

M = TypeVar("M", bound=models.Model)


def fetch(sql: str, *values: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        rows: list[tuple[Any, ...]] = cursor.fetchall()
        return rows


def fetch_among(sql: str, keys: Collection[Any]) -> list[tuple[Any, ...]]:
    """For a query that ends in `IN`."""
    return fetch(f"{sql} ({', '.join(['%s'] * len(keys))})", *keys) if keys else []


def listed(ids: Collection[int]) -> str:
    """Numbers as SQL, for an `IN` in the middle of a query."""
    return ", ".join(f"{each:d}" for each in ids) or "NULL"


def among(ids: Collection[int]) -> RawSQL:
    """For `__in`. The ORM would take longer over a crowd's ids, one by one, than the database does."""
    return RawSQL(listed(ids), ())


class Columns(Generic[M]):
    """A model's stretch of a joined row. Fields that are left out are deferred, as with `only`."""

    def __init__(self, model: type[M], *only: str, after: "Columns[Any] | None" = None) -> None:
        self.model = model
        self.table = model._meta.db_table
        self.fields = [field for field in model._meta.concrete_fields if not only or field.name in only]
        self.names = [field.attname for field in self.fields]
        self.start: int = after.start + len(after.fields) if after else 0

    def __str__(self) -> str:
        return ", ".join(f'{self.table}."{field.column}"' for field in self.fields)

    def load(self, row: Sequence[Any]) -> M:
        values = list(row[self.start : self.start + len(self.fields)])
        for index, convert, column in self._converters:
            values[index] = convert(values[index], column, connection)
        return self.model.from_db(DEFAULT_DB_ALIAS, self.names, values)

    @cached_property
    def _converters(self) -> list[tuple[int, Any, Any]]:
        columns = [field.get_col(self.table) for field in self.fields]
        return [
            (index, convert, column)
            for index, column in enumerate(columns)
            for convert in connection.ops.get_db_converters(column) + column.get_db_converters(connection)
        ]


def by_key(model: type[M], key: object) -> M:
    """As `objects.get(pk=key)`, for a key that needs no converting."""
    columns, sql = _reading(model)
    for row in fetch(sql, key):
        found: M = columns.load(row)
        return found
    raise model.DoesNotExist  # type: ignore[attr-defined]


def by_key_or_404(model: type[M], key: object) -> M:
    try:
        return by_key(model, key)
    except ObjectDoesNotExist:
        raise Http404 from None


@cache
def _reading(model: type[models.Model]) -> tuple[Columns[Any], str]:
    columns = Columns(model)
    return columns, f"SELECT {columns} FROM {columns.table} WHERE {model._meta.pk.column} = %s"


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
