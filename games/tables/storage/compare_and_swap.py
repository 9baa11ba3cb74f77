"""The write behind `store.change`: swap a table's columns if its version is unchanged, and append to its log."""

from functools import lru_cache
from typing import Any

from django.db import connections, router, transaction
from django.db.models import Field, Model

from games.tables.models import Kind, Move, Seat, Table

Row = dict[str, Any]


def swap(table_id: str, version: int, columns: Row, moves: list[Row]) -> bool:
    """All or nothing. False if another writer got in first."""
    database = connections[router.db_for_write(Table)]
    if database.vendor == "postgresql" and len(moves) == 1 and moves[0]["kind"] != Kind.SEAT:
        return _swap_in_one_statement(database, table_id, version, columns, moves[0])
    with transaction.atomic():
        if not Table.objects.filter(pk=table_id, version=version).update(**columns):
            return False
        Move.objects.bulk_create(Move(table_id=table_id, **move) for move in moves)
        for move in moves:
            if move["kind"] == Kind.SEAT:
                seat = Seat.objects.filter(table_id=table_id, number=move["seat"])
                seat.update(player_id=move["player_id"], bot=move["text"])
    return True


def _swap_in_one_statement(database: Any, table_id: str, version: int, columns: Row, move: Row) -> bool:
    """The same, for nearly every move. The ORM's four round trips would be the dearest part of one."""
    sql, fields = _statement(tuple(columns), tuple(move))
    values = [*columns.values(), table_id, version, *move.values()]
    with database.cursor() as cursor:
        cursor.execute(
            sql, [field.get_db_prep_save(value, database) for field, value in zip(fields, values, strict=True)]
        )
        return bool(cursor.rowcount)


@lru_cache(maxsize=256)
def _statement(columns: tuple[str, ...], entry: tuple[str, ...]) -> tuple[str, list["Field[Any, Any]"]]:
    changed, added = _fields(Table, columns), _fields(Move, entry)
    sql = f"""
        WITH swapped AS (
            UPDATE {Table._meta.db_table} SET {", ".join(f'"{field.column}" = %s' for field in changed)}
            WHERE id = %s AND version = %s RETURNING id
        )
        INSERT INTO {Move._meta.db_table} (table_id, {", ".join(f'"{field.column}"' for field in added)})
        SELECT id, {", ".join(["%s"] * len(added))} FROM swapped
    """
    return sql, [*changed, *_fields(Table, ("id", "version")), *added]


def _fields(model: type[Model], names: tuple[str, ...]) -> list["Field[Any, Any]"]:
    by_name = {field.attname: field for field in model._meta.fields}
    return [by_name[name] for name in names]
