"""Read and write any model's table as rows of JSON values, which mean the same on SQLite and PostgreSQL."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from django.apps.registry import Apps
from django.db import DEFAULT_DB_ALIAS, connections, models

CHUNK = 1000  # rows held in memory; times the columns, it must stay under SQLite's 32,766 parameters
PLAIN = (models.IntegerField, models.CharField, models.TextField, models.BooleanField, models.FloatField)

encode_row = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=str).encode


@dataclass(frozen=True)
class Table:
    model: type[models.Model]

    @property
    def name(self) -> str:
        return self.model._meta.db_table

    @property
    def fields(self) -> dict[str, models.Field]:
        """Return the fields by column, in an order that does not depend on how migrations arrived at them."""
        return dict(sorted((str(field.column), field) for field in self.model._meta.local_concrete_fields))

    def chunks(self) -> Iterator[list[tuple]]:
        rows: models.QuerySet = models.QuerySet(self.model).order_by("pk")
        return _in_chunks(rows.values_list(*(field.attname for field in self.fields.values())).iterator(CHUNK))

    def insert(self, rows: Iterable[list]) -> Iterator[int]:
        """Insert the rows and yield each chunk's size. The ORM would reset timestamps, and is several times slower."""
        connection = connections[DEFAULT_DB_ALIAS]
        quote, converters = connection.ops.quote_name, [*map(_converter, self.fields.values())]
        head = f"INSERT INTO {quote(self.name)} ({', '.join(map(quote, self.fields))}) VALUES "
        places = f"({', '.join(['%s'] * len(converters))})"
        with connection.cursor() as cursor:
            for chunk in _in_chunks(rows):
                columns = zip(converters, zip(*chunk, strict=True), strict=True)
                converted = (map(convert, values) if convert else values for convert, values in columns)
                values = [*chain.from_iterable(zip(*converted, strict=True))]
                cursor.execute(head + ", ".join([places] * len(chunk)), values)
                yield len(chunk)


def tables_of(apps: Apps) -> list[Table]:
    """Return every table of every app, those behind many-to-many fields included."""
    found = apps.get_models(include_auto_created=True)
    return [Table(model) for model in found if model._meta.managed and not model._meta.proxy]


def _converter(field: Any) -> Callable[[Any], Any] | None:
    """Return the function that turns a JSON value into the database's, or None where the two are the same."""
    connection = connections[DEFAULT_DB_ALIAS]
    if field.is_relation:
        return _converter(field.target_field)
    if isinstance(field, PLAIN):
        return None
    if isinstance(field, models.JSONField):  # None is JSON's null in a column that cannot hold SQL's
        return lambda value: None if value is None and field.null else connection.ops.adapt_json_value(value, None)
    return lambda value: field.get_db_prep_save(field.to_python(value), connection)


def _in_chunks(rows: Iterable) -> Iterator[list]:
    remaining = iter(rows)
    return iter(lambda: list(islice(remaining, CHUNK)), [])
